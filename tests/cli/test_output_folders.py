"""No command loses what another command, or a person, put in a folder."""

import json
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from lastro.files.disk import locked

ROW = {"claim": "The fee is $8.", "context": "The fee is $7.", "answer": "8", "gold": "7"}
OTHER = {**ROW, "claim": "The fee is $7."}


def files_in(folder):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def run(command, write_rows):
    write_rows(OTHER, name="other.jsonl")
    command("check", write_rows(ROW), "-o", "run")


@contextmanager
def waiting_check(tmp_path, output):
    """A real check that has begun, and waits for its rows."""
    arguments = [sys.executable, "-m", "lastro", "check", "-", "-o", output]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(arguments, cwd=tmp_path, **pipes) as process:
        # More than a pipe holds, so it has started to read.
        process.stdin.write(json.dumps(ROW).encode() + b"\n" * 2**17)
        yield process


@pytest.mark.parametrize("output", ["new/run", "run"])
def test_of_two_runs_at_once_the_second_is_refused(command, run, tmp_path, output):
    with waiting_check(tmp_path, output) as first:
        told = command("check", "other.jsonl", "-o", output, "--overwrite", status=2)
        assert "another Lastro command" in told
        first.kill()
    command("check", "other.jsonl", "-o", output, "--overwrite")
    assert {path.name for path in Path(output).iterdir()} == {
        "answers.jsonl", "report.html", "results.jsonl", "summary.json",
    }  # fmt: skip
    assert not list(tmp_path.rglob(".lastro*"))


def test_the_first_of_two_runs_is_written_whole(command, run, tmp_path):
    with waiting_check(tmp_path, "new") as first:
        command("check", "other.jsonl", "-o", "new", status=2)
        first.communicate()
    assert first.returncode == 0
    assert Path("new/results.jsonl").read_bytes() == Path("run/results.jsonl").read_bytes()


@pytest.mark.parametrize(
    "arguments",
    [
        "grade rows.jsonl -o busy",
        "facts rows.jsonl -o busy",
        "run distract rows.jsonl --model openai:none -o busy",
        "compare run run -o busy",
        "agree run -o busy",
        "demo -o busy",
        "prompts busy",
        "report run --export busy",
    ],
)
def test_every_command_keeps_out_of_a_busy_folder(command, run, arguments):
    with locked(Path("busy")):
        assert "another Lastro command" in command(*arguments.split(), status=2)
    assert not Path("busy").exists()


def test_a_new_folder_is_still_locked_once_it_is_made(command, run):
    with locked(Path("new")):
        Path("new").mkdir()
        assert "another Lastro command" in command("check", "rows.jsonl", "-o", "new", status=2)


def test_a_run_that_is_being_replaced_is_not_redrawn(command, run):
    with locked(Path("run")):
        assert "outro comando" in command("report", "run", "--lang", "pt", status=2)


def test_a_failed_run_leaves_no_folder(command):
    command("check", "missing.jsonl", "-o", "new/run", status=2)
    assert not Path("new").exists()


def test_a_run_does_not_replace_its_input(command, write_rows):
    rows = write_rows(ROW, name="answers.jsonl")
    assert "its input" in command("check", rows, "-o", ".", "--overwrite", status=2)
    command("grade", rows, "-o", ".", "--overwrite")
    command("grade", rows, "-o", ".")
    assert json.loads(Path(rows).read_text()) == ROW


@pytest.mark.parametrize("folder", ["run/export", "run/../run/export", "run/paper", "run"])
def test_a_changed_export_is_never_lost(command, run, folder):
    export = ("report", "run", "--export", "all", "--export", folder)
    command(*export)
    command(*export, "--lang", "pt")  # Nobody has changed these.
    Path(folder, "results.xlsx").write_bytes(b"annotated")
    before = files_in("run")
    assert "results.xlsx: this file has changed" in command(*export, status=2)
    assert files_in("run") == before
    assert "earlier-exports" in command(*export, "--overwrite")
    assert list(files_in("run/earlier-exports").values()) == [b"annotated"]
    assert Path(folder, "results.xlsx").read_bytes().startswith(b"PK")


def test_a_new_run_clears_old_exports_and_keeps_what_a_person_wrote(command, run):
    command("report", "run", "--export", "all")
    command("check", "rows.jsonl", "-o", "run")
    assert Path("run/export/results.csv").exists()  # The same run, whose exports still hold.
    Path("run/export/results.xlsx").write_bytes(b"annotated")
    Path("run/export/notes.txt").write_bytes(b"mine")
    assert "earlier-exports" in command("check", "other.jsonl", "-o", "run", "--overwrite")
    assert list(files_in("run/export").values()) == [b"mine"]
    command("report", "run", "--export", "xlsx")
    Path("run/export/results.xlsx").write_bytes(b"annotated again")
    command("grade", "rows.jsonl", "-o", "run", "--overwrite")
    assert sorted(files_in("run/earlier-exports").values()) == [b"annotated", b"annotated again"]
    assert not Path("run/answers.jsonl").exists()


def test_exports_with_no_record_are_all_kept(command, run):
    Path("run/export").mkdir()
    Path("run/export/results.xlsx").write_bytes(b"of an earlier release")
    command("report", "run", "--export", "xlsx", status=2)
    command("check", "other.jsonl", "-o", "run", "--overwrite")
    assert not Path("run/export").exists()
    assert list(files_in("run/earlier-exports").values()) == [b"of an earlier release"]


def test_a_run_in_a_folder_of_the_users_moves_none_of_their_files(command, run):
    Path("export").mkdir()
    Path("export/orders.csv").write_text("mine")
    command("check", "rows.jsonl", "-o", ".", "--overwrite")
    command("report", ".", "--export", "paper")
    before = files_in("export"), files_in("paper")
    command("check", "other.jsonl", "-o", ".", "--overwrite")
    assert (files_in("export"), files_in("paper")) == before


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("report run --export xlsx --lang pt", 500),
        ("report run --export xlsx --lang pt", 12_000),
        ("report run --export all --export new/paper", 3000),
        ("report run --lang pt", 3000),
        ("review run --export bia.xlsx", 3000),
        ("check rows.jsonl -o new/run", 3000),
        ("run distract rows.jsonl --export-prompts prompts.jsonl", 3000),
    ],
)
def test_a_full_disk_is_told_and_changes_no_file(command, write_rows, tmp_path, arguments, limit):
    write_rows(*({**ROW, "question": f"What is fee {n}?"} for n in range(60)))
    command("check", "rows.jsonl", "-o", "run")
    command("report", "run", "--export", "xlsx")
    command("review", "run", "--export", "ana.xlsx")
    before = files_in(".")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "lastro", *arguments.split()],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    (told,) = done.stderr.splitlines()
    assert done.returncode == 2 and ("no room" in told or "não há espaço" in told)
    assert files_in(".") == before and not (tmp_path / "new").exists()
