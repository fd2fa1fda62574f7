import csv
import gc
import io
import json
import tracemalloc
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import InputError, check_many
from lastro.answers.claims import claims_of
from lastro.answers.rows import Passage
from lastro.files.claims import CLAIM_HEADERS, parse_claim_row
from lastro.files.inputs import Input
from lastro.files.json_records import read_values
from lastro.files.records import read_records
from lastro.files.rows import BadRow, parse_rows

ROWS = [
    {
        "id": "a",
        "claim": "A multa é de R$ 1,50; só.",
        "citation": 'a "multa"',
        "context": "linha 1\nlinha 2",
    },
    {"id": "b", "claim": "AÇÃO – “outra”", "citation": "x", "context": "y"},
]


def table(separator=",", header=None):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [header or ROWS[0], *(row.values() for row in ROWS)]
    )
    return file.getvalue()


def read(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(parse_rows(read_records(Input(path), CLAIM_HEADERS), parse_claim_row, name))


JSONL = "\n".join(map(json.dumps, ROWS))
SAME_ROWS = {
    "blank-lines.jsonl": f"\n{JSONL}\n\n".replace("\n", "\r\n"),
    "utf16.jsonl": JSONL.encode("utf-16"),
    "lines.json": JSONL,
    "array.json": json.dumps(ROWS, indent=2),
    "one-line.json": json.dumps(ROWS),
    "wrapped.json": json.dumps({"model": "m", "data": ROWS}, indent=1),
    "objects.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "no-suffix": JSONL,
    "fenced.jsonl": f"```jsonl\n{JSONL}\n```\n",
    "fenced.json": f"```json\n{json.dumps(ROWS, indent=2)}\n```\n",
    "fenced.csv": f"```csv\n{table()}```\n",
    "plain.csv": table(),
    "bom.CSV": table().encode("utf-8-sig"),
    "excel.csv": ("sep=;\r\n" + table(";")).encode("cp1252"),
    "tabs.txt": table("\t").encode("utf-16"),
    "titled.csv": "Respostas do modelo,,,\n,,,\n" + table() + ",,,\n",
    "portuguese.csv": table(";", ["ID", "Afirmação", " CITAÇÃO", "Contexto"]),
}


@pytest.mark.parametrize("name", SAME_ROWS)
def test_files_as_people_save_them_read_alike(tmp_path, name):
    assert read(tmp_path, name, SAME_ROWS[name]) == read(tmp_path, "clean.jsonl", JSONL)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.jsonl", f"{JSONL}\n{{oops}}", "a.jsonl, line 3: this is not valid JSON"),
        ("a.jsonl", f"{JSONL}\n\n{JSONL}", "line 4: the id “a” is already used on line 1"),
        ("a.jsonl", f"{JSONL}\n[1]", "line 3: a row must be an object"),
        ("a.jsonl", '{"claim": "\\ud83d", "context": ""}', "line 1: this is not valid JSON"),
        ("a.jsonl", '{"claim": ' + "[" * 5000 + "]" * 5000 + "}", "nested more than 64"),
        ("a.jsonl", '{"claim": {"a": 1}, "context": ""}', "`claim` must be text"),
        ("a.jsonl", '{"claim": "x", "context": "", "language": "fr"}', "unknown language"),
        ("a.jsonl", json.dumps({"claim": "x" * 100_001, "context": ""}), "the limit is 100000"),
        (
            "a.json",
            '[\n{"claim": "x", "context": ""},\n{"context": ""}\n]',
            "line 3: there is nothing to check",
        ),
        ("a.csv", 'claim,context\n"two\nlines",y\nIt cost 1,5,y\n', "line 4: the row has 3 cells"),
        ("a.csv", 'claim,context\n"open,y\nnext,y\n', "line 2: a cell opens a quote"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_row_is_named_with_its_line(tmp_path, name, content, told):
    first = next(row for row in read(tmp_path, name, content) if isinstance(row, BadRow))
    assert told in str(first.error)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.csv", "x,y\n1,2\n", "no header names a column"),
        ("a.csv", "claim,Claim,context\n", "two columns"),
        ("a.json", '[{"claim": "x", "context": ""},\n', "ends before"),
        ("a.json", '[{"claim": "x",\n "context" ""}]', "line 2: this is not valid JSON"),
        ("a.csv", bytes(range(256)), "not a text file"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, name, content, told):
    with pytest.raises(InputError, match=told):
        read(tmp_path, name, content)


def test_an_alias_is_read_only_when_its_field_is_absent(tmp_path):
    both = {
        "response": "ignored",
        "answer": "Kept.",
        "retrieved_contexts": "['p1', 'p2']",
        "model": float("nan"),
    }
    (row,) = read(tmp_path, "a.jsonl", json.dumps(both))
    assert (row.id, claims_of(row)[0].text, row.context) == (
        1,
        "Kept.",
        (Passage("p1"), Passage("p2")),
    )
    assert row.meta == {"response": "ignored", "model": None}


@given(
    st.text(st.sampled_from("AÇÃO ação É “x” § nº 1.,\n"), max_size=60),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_unicode_is_never_misread(text, encoding):
    with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding)))):
        assert Input(Path("-")).text == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "cp1252", "utf-16-le", "utf-16-be"])
def test_a_table_is_read_in_the_encoding_it_was_saved_in(tmp_path, encoding):
    claim, context = "O lucro foi de R$ 5 bilhões.", "A ação não rendeu mais que R$ 5 milhões."
    (row,) = read(tmp_path, "a.csv", f"claim,context\r{claim},{context}\r".encode(encoding))
    assert (claims_of(row)[0].text, row.context) == (claim, context)


@pytest.mark.parametrize("sound_rows", [1, 40, 20_000])
def test_a_row_in_another_encoding_passes_no_wrong_scale(tmp_path, sound_rows):
    sound = "A ação não prescreveu.,A ação não prescreveu e é válida até então.\n" * sound_rows
    odd = "O lucro foi de R$ 5 bilhões.,O lucro foi de R$ 5 milhões.\n".encode("cp1252")
    (tmp_path / "a.csv").write_bytes(f"claim,context\n{sound}".encode() + odd)
    *_, last = read_records(Input(tmp_path / "a.csv"), CLAIM_HEADERS)
    (result,) = check_many([last.value])
    assert result.verdict in ("unverified", "unsupported")


def test_a_large_file_is_not_held_in_memory(tmp_path):
    (tmp_path / "a.csv").write_text("claim,context\n" + f"ação,{'é x' * 3000}\n" * 2000, "utf-8")
    read(tmp_path, "first.csv", table())  # What is loaded once does not count.
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_records(Input(tmp_path / "a.csv"), CLAIM_HEADERS)) == 2000
        assert tracemalloc.get_traced_memory()[1] < (tmp_path / "a.csv").stat().st_size / 3
    finally:
        tracemalloc.stop()


def test_an_arrays_chunks_are_freed_without_the_collector(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([{"claim": "x" * 6000}] * 100))
    read(tmp_path, "first.csv", table())
    gc.collect()
    gc.disable()
    try:
        assert sum(1 for _ in read_records(Input(tmp_path / "a.json"), CLAIM_HEADERS)) == 100
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_repeated_id_is_found_however_many_came_between(tmp_path, monkeypatch):
    monkeypatch.setattr("lastro.files.ids._MOST_IN_MEMORY", 2)
    rows = read(tmp_path, "a.csv", "id,claim\n" + "".join(f"{id},x\n" for id in "abcdac"))
    assert [str(row.error) for row in rows if isinstance(row, BadRow)] == [
        "a.csv, line 6: the id “a” is already used on line 2.",
        "a.csv, line 7: the id “c” is already used on line 4.",
    ]


@given(st.integers(1, 40))
def test_a_record_may_be_cut_anywhere_by_the_end_of_a_read(size):
    rows = [{"a": 'ç "x" 😀', "b": [-1.5e-7, True, None, float("-inf")]}] * 2
    with mock.patch("lastro.files.json_records._CHUNK", size):
        found = read_values(io.StringIO(json.dumps(rows)), frozenset(), 1000)
        assert [row["a"] for _, row in found] == [row["a"] for row in rows]
