import io
import json
import sys
import zipfile
from pathlib import Path

import docx
import pytest

import lastro
from lastro import InputError
from lastro.files import inputs
from lastro.files.claims import CLAIM_HEADERS
from lastro.files.documents import read_document
from lastro.files.inputs import Input
from lastro.files.limits import LARGEST_FILE, LARGEST_IN_MEMORY, LARGEST_ROW, MIB
from lastro.files.records import read_records


def values(path):
    return [record.value for record in read_records(Input(path), CLAIM_HEADERS)]


@pytest.mark.parametrize(
    ("name", "size", "read"),
    [
        ("a.jsonl", LARGEST_FILE, values),
        ("a.xlsx", LARGEST_IN_MEMORY, values),
        ("a.pdf", LARGEST_IN_MEMORY, lambda path: read_document(Input(path))),
    ],
)
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name, size, read):
    with (tmp_path / name).open("wb") as file:
        file.truncate(size + 1)  # It takes no room on the disk.
    with pytest.raises(InputError, match=f"{name}: .*larger than the limit of {size // MIB} MiB"):
        read(tmp_path / name)


def test_standard_input_has_a_limit(monkeypatch):
    monkeypatch.setattr(inputs, "LARGEST_IN_MEMORY", MIB)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(bytes(MIB + 1))))
    with pytest.raises(InputError, match="<stdin>: it is larger than the limit of 1 MiB"):
        Input(Path("-"))


@pytest.mark.parametrize(
    ("name", "start", "piece"),
    [
        ("a.jsonl", '{"claim": "x"}\n{"claim": "', "x"),
        ("a.csv", 'claim,context\n"never closed', "x\n"),
        ("a.txt", '[{"claim": "x"},\n{"claim": "', "x"),
    ],
)
def test_a_row_past_the_limit_is_refused_with_its_line(tmp_path, name, start, piece):
    (tmp_path / name).write_text(start + piece.rjust(1024, "x") * (LARGEST_ROW // 1024))
    with pytest.raises(InputError, match="line 2: the row is larger than the limit of 64 MiB"):
        values(tmp_path / name)
    (tmp_path / name).unlink()


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_nesting(tmp_path, name):
    def nested(levels):
        row = '{"claim": "x", "m": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}"
        (tmp_path / name).write_text(row if name == "a.jsonl" else f"[{row}]")
        (value,) = values(tmp_path / name)
        if isinstance(value, InputError):
            raise value
        return value

    assert nested(64)["claim"] == "x"
    for levels in (65, 200_000):
        with pytest.raises(InputError, match="more than 64 levels"):
            nested(levels)


def test_a_large_table_may_be_in_any_encoding(tmp_path):
    text = "claim;context\n" + f"plain;{'x' * MIB}\n" * 17 + "Ação;“é”\n"
    for encoding in ("cp1252", "utf-16"):
        (tmp_path / "a.csv").write_text(text, encoding=encoding)
        assert values(tmp_path / "a.csv")[-1] == {"claim": "Ação", "context": "“é”"}


@pytest.mark.parametrize(("part", "size"), [("word/big.xml", 65), ("word/media/a.png", 513)])
def test_a_docx_that_unpacks_to_too_much_is_refused(tmp_path, part, size):
    docx.Document().save(tmp_path / "a.docx")
    with zipfile.ZipFile(tmp_path / "a.docx", "a") as package:
        package.writestr(part, b"")
        package.getinfo(part).file_size = size * MIB
    with pytest.raises(InputError, match=f"larger than the limit of {size - 1} MiB"):
        read_document(Input(tmp_path / "a.docx"))


def test_a_source_cannot_reach_outside_its_folder(tmp_path):
    secret = "The private figure is 77 million this year."
    folder, outside = tmp_path / "sources", tmp_path / "sources-private"
    for path in (folder / "sub", outside):
        path.mkdir(parents=True)
    (outside / "secret.txt").write_text(secret)
    (folder / "own.txt").write_text("Nothing here.")
    (folder / "link.txt").symlink_to(outside / "secret.txt")
    (folder / "linked").symlink_to(outside)
    (folder / "loop").symlink_to(folder / "loop")
    (folder / "sub/inner.txt").symlink_to(folder / "own.txt")
    names = [
        "../sources-private/secret.txt",
        "..\\sources-private\\secret.txt",
        "sub/../../sources-private/secret.txt",
        "sources/../sources-private/secret.txt",
        str(outside / "secret.txt"),
        (outside / "secret.txt").as_uri(),
        "link.txt",
        "linked/secret.txt",
        "secret",
        "loop",
        "own.txt\0",
    ]
    rows = [
        {"claim": "x", "citation": secret, "source": name} for name in [*names, "sub/inner.txt"]
    ]
    *refused, inside = lastro.check_many(rows, sources=folder, keep_going=True)
    assert [("is not in" in (result.error or "")) for result in refused] == [True] * len(names)
    # Nor is a quote sought outside, when its own source lacks it.
    assert [finding.kind for finding in inside.faults] == ["quote_missing"]
    assert "secret" not in json.dumps(inside.to_dict())


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_a_row_of_too_many_values_is_refused_unparsed(tmp_path, name):
    start = {"a.jsonl": '{"m": [', "a.json": '[{"m": [', "a.csv": "claim\n"}[name]
    (tmp_path / name).write_text(start + "0," * 5_000_001)
    with pytest.raises(InputError, match="more values than the limit of 5000000"):
        values(tmp_path / name)


def test_so_is_a_list_in_a_cell():
    with pytest.raises(InputError, match="more values than the limit of 500000"):
        lastro.check("x", context="[" + "'a'," * 500_001 + "]")
