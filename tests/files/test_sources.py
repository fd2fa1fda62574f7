"""What counts as a source, and how often one is read."""

import json
import os
import shutil
from collections import Counter
from pathlib import Path

import pytest

import lastro
from lastro.files import folder, texts
from lastro.files.folder import SourceFolder
from lastro.files.listing import files_under

TRUE = "Orrery's revenue was $7 million in 2030."
FALSE = "Orrery's revenue was $9 million in 2030."
QUOTING = "The chief said “we will never sell the northern plant to anyone”."


@pytest.fixture(autouse=True)
def documents(tmp_path):
    (tmp_path / "call.txt").write_text(TRUE)
    (tmp_path / "answer.txt").write_text(f"{FALSE}\n\n{QUOTING}", encoding="utf-8")


def faults(printed):
    results = map(json.loads, printed.splitlines())
    return [finding["kind"] for result in results for finding in result["findings"]]


FAULTS = ["wrong_value", "quote_missing"]
CHECK = ("check", "answer.txt", "--sources", ".")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_the_input_is_no_source_by_any_path(command, tmp_path, link):
    link(tmp_path / "answer.txt", tmp_path / "alias.txt")
    for path in ("answer.txt", "alias.txt", tmp_path / ".." / tmp_path.name / "answer.txt"):
        assert faults(command("check", path, "--sources", ".", "--json")) == FAULTS


def test_a_file_that_is_piped_in_is_no_source(lastro_command, tmp_path):
    answer = (tmp_path / "answer.txt").read_text("utf-8")
    done = lastro_command("check", "-", "--sources", ".", "--json", stdin=answer)
    assert faults(done.stdout) == FAULTS


def test_a_checker_leaves_out_only_the_document_at_hand(tmp_path):
    checker = lastro.Checker(sources=tmp_path)
    # This quote is sought in the whole folder, which must not carry over to the next call.
    assert (
        checker.check_answer(QUOTING, source="call").claims[0].faults[0].kind
        == "quote_misattributed"
    )
    claims = checker.check_document(tmp_path / "answer.txt").claims
    assert [finding.kind for claim in claims for finding in claim.findings] == FAULTS
    assert checker.check_document(tmp_path / "call.txt").verdict == "unsupported"


def test_rows_and_replies_hold_no_quote_and_cannot_be_named(command, write_rows):
    Path("answer.txt").unlink()
    rows = write_rows(
        {"id": "a", "source": "call", "answer": QUOTING.replace("“", '"')[:-2] + '".'}
    )
    assert faults(command("check", rows, "--sources", ".", "--json")) == ["quote_missing"]
    reply = {"choices": [{"message": {"content": FALSE}, "finish_reason": "stop"}]}
    write_rows({"custom_id": "a", "response": {"status_code": 200, "body": reply}}, name="b.jsonl")
    for named in ("rows", "b.jsonl"):
        write_rows({"id": "a", "source": named})
        told = command("check", rows, "--replies", "b.jsonl", "--sources", ".", status=2)
        assert "never sources" in told


def test_a_run_is_not_asked_about_its_own_questions(command, write_rows):
    rows = write_rows({"question": "What was revenue?", "gold": "$9 million", "source": "rows"})
    told = command("run", "cite", rows, "--sources", ".", "--export-prompts", "p.jsonl", status=2)
    assert "never sources" in told


def test_a_folder_with_only_the_input_says_so(command):
    Path("call.txt").unlink()
    assert "has no sources" in command(*CHECK, status=2)


@pytest.mark.parametrize("output", [".", "run", "deep/er/run"])
def test_a_run_among_its_sources_can_be_repeated(command, output):
    command(*CHECK, "-o", output, "--overwrite")
    first = Path(output, "summary.json").read_bytes()
    command("report", output, "--export", "all")
    command("review", output, "--export", "bia.xlsx")
    command(*CHECK, "-o", output)
    assert faults(Path(output, "results.jsonl").read_text("utf-8")) == FAULTS
    assert Path(output, "summary.json").read_bytes() == first


def test_a_run_folder_is_left_out_whole_unless_it_was_first_the_users(command):
    Path("calls").mkdir()
    Path("call.txt").rename("calls/call.txt")
    for output in ("run", "calls", "calls"):
        command(*CHECK, "-o", output, "--overwrite")
    Path("run/notes.txt").write_text(FALSE)
    assert list(SourceFolder(Path())) == ["answer.txt", "calls/call.txt"]


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_outputs_are_known_once_copied_and_renamed(command, write_rows, chat_server, lang):
    printed = command(*CHECK, "--lang", lang, "-o", "made/check")
    Path("made/log.txt").write_text(printed, encoding="utf-16")
    command("facts", "answer.txt", "--lang", lang, "-o", "made/facts")
    rows = write_rows({"question": "Revenue?", "gold": "$7", "answer": "$9", "source": "call"})
    command("grade", rows, "--lang", lang, "-o", "made/grade")
    command("compare", "made/check", "made/check", "--lang", lang, "-o", "made/compare")
    command("run", "cite", rows, "--sources", ".", "--export-prompts", "made/prompts.jsonl")
    command("questions", Path(lastro.__file__).parent / "examples/en/sources", "-o", "made/q.jsonl")
    command("index", Path(lastro.__file__).parent / "examples/brief/acordaos", "-o", "made/i.db")
    command("prompts", "made/prompts")
    asking = ("--model", "openai:none", "--base-url", chat_server.url, "--cache", "made/c.db")
    command("run", "cite", rows, "--sources", ".", *asking, "-o", "made/run")
    command("review", "made/check", "--export", "made/bia.xlsx")
    command("report", "made/check", "--export", "all")
    for run in ("facts", "grade", "compare"):
        command("report", f"made/{run}", "--export", "xlsx,md")
    Path("copies").mkdir()
    for number, path in enumerate(Path("made").rglob("[!.]*.*")):
        if path.name not in ("sample.json", "c.db-wal", "c.db-shm"):
            shutil.copy(path, f"copies/{number} {path.name}")
    assert len(list(Path("copies").iterdir())) > 40
    assert files_under(Path("copies")) == []


def test_a_report_saved_or_printed_by_a_browser_is_no_source(command, browser, tmp_path):
    command(*CHECK, "-o", "run")
    page = browser.new_page()
    page.goto((tmp_path / "run/report.html").as_uri())
    page.pdf(path=tmp_path / "printed.pdf")
    Path("saved.htm").write_text(page.content(), encoding="utf-8")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    download.value.save_as(tmp_path / "list.csv")
    page.close()
    assert list(SourceFolder(Path())) == ["answer.txt", "call.txt"]


def test_a_users_files_with_the_same_names_are_sources(tmp_path):
    own = {
        "own/report.html": "<title>Banco Lastro</title><p>O lastro da operação.</p>",
        "own/summary.json": '{"format_version": 1, "command": "sell"}',
        "own/results.jsonl": '{"id":1,"key":"revenue","value":7}',
        "own/export/results.csv": "id,key,value\n1,revenue,7\n",
        "own/tables.xlsx": "not a workbook",
        "own/labels/aspirin.md": "**Dose**\n\n| a | b |\n| :-- | --: |\n| adult | 5 |\n",
    }
    for name, text in own.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert set(SourceFolder(tmp_path)) == {*own, "answer.txt", "call.txt"}


def test_facts_and_index_pass_over_earlier_runs(command):
    shutil.copytree(Path(lastro.__file__).parent / "examples/brief/acordaos", "law")
    command(*CHECK, "-o", "law/run")
    shutil.copy("law/run/report.html", "law/copy.html")
    assert "skipped 0" in command("index", "law", "-o", "law/juris.db")
    read = [json.loads(line)["id"] for line in command("facts", "law", "--json").splitlines()]
    assert read == ["carf-ficticio.txt", "stj-ficticio.jsonl", "stj-sumulas-ficticias.csv"]


@pytest.fixture
def readings(monkeypatch):
    """Counts the readings of each file, which the real reader still does."""
    counts, read = Counter(), folder.read_document

    def counted(file):
        counts[file.path.name] += 1
        return read(file)

    for module in (folder, texts):
        monkeypatch.setattr(module, "read_document", counted)
    return counts


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "answer.txt", "--sources", "many"),
        ("check", "rows.jsonl", "--sources", "many", "--jobs", 1),
        ("facts", "many"),
    ],
)
def test_each_of_many_files_is_read_once(command, write_rows, readings, arguments):
    Path("many").mkdir()
    for number in range(300):
        Path(f"many/{number}.txt").write_text(f"Shop {number} is open.")
    write_rows(
        *(
            {"claim": "It is open.", "citation": "It is shut.", "source": f"{n}.txt"}
            for n in range(300)
        )
    )
    command(*arguments)
    assert len(readings) == 300 and set(readings.values()) == {1}


def test_a_file_that_changes_is_read_again(tmp_path):
    sources = SourceFolder(tmp_path)
    held = sources.open("call", None)
    (tmp_path / "call.txt").write_text("Corrected.")
    assert (held.text, sources.open("call", None).text) == (TRUE, "Corrected.")
