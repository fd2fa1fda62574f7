"""Every company and figure here is fictional."""

import json
import re

import pytest
from typer.testing import CliRunner

import lastro
from lastro.cli.app import app
from tests.chat_server import Say
from tests.fictional import write_docx

CALL = [
    "Welcome to Orrery's third quarter 2031 earnings call.",
    "Adjusted revenue was $1.52 billion.",
    "Free cash flow was $88 million.",
    "Gross margin was 41.5%.",
]
DRAFT = "What was Orrery's adjusted revenue in the third quarter of 2031?"
GOOD = "How much adjusted revenue did Orrery report for Q3 2031?"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "calls").mkdir()
    (folder / "orrery.txt").write_text("\n".join(CALL[:2]))
    return folder


def run(*arguments):
    return CliRunner().invoke(app, ["questions", *map(str, arguments)], catch_exceptions=False)


def written(folder, name="q.jsonl"):
    return [json.loads(line) for line in (folder.parent / name).read_text("utf-8").splitlines()]


def worded_by(server, *more):
    return run("calls", "-o", "q.jsonl", "--model", "openai:m", "--base-url", server.url, *more)


def test_a_row_is_ready_for_check(calls):
    assert run("calls", "-o", "q.jsonl").exit_code == 0
    (row,) = written(calls)
    assert row == {
        "id": "orrery.txt:1",
        "question": DRAFT,
        "gold": "$1.52 billion",
        "source": "orrery.txt",
        "citations": [CALL[1]],
        "language": "en",
        "kind": "money",
        "worded_by": "template",
        "format_version": 1,
    }
    claim = {"claim": CALL[1], "citation": row["citations"], "source": row["source"]}
    assert [r.verdict for r in lastro.check_many([claim], sources=calls)] == ["supported"]


def test_the_seed_alone_decides_the_set(calls, lastro_command):
    (calls / "more").mkdir()
    for number in range(4):
        write_docx(calls / "more" / f"{number}.docx", CALL)
    few = ("calls", "--per-document", 2)
    lastro_command("questions", *few, "-o", "other_process.jsonl")
    run(*few, "-o", "q.jsonl")
    run(*few, "-o", "first.jsonl", "--limit", 3)
    run(*few, "-o", "seeded.jsonl", "--seed", 1)
    assert len(rows := written(calls)) == 9
    assert written(calls, "other_process.jsonl") == rows != written(calls, "seeded.jsonl")
    assert written(calls, "first.jsonl") == rows[:3]


def test_other_work_is_kept_unless_told(calls):
    (output := calls.parent / "q.jsonl").write_text("mine")
    refused = run("calls", "-o", output)
    assert (refused.exit_code, output.read_text()) == (2, "mine")
    assert "--overwrite" in refused.stderr
    assert run("calls", "-o", output, "--overwrite").exit_code == 0
    assert run("calls", "-o", output).exit_code == 0


def test_an_unreadable_file_is_named_and_the_rest_are_read(calls):
    (calls / "broken.pdf").write_bytes(b"no pdf")
    done = run("calls", "-o", "q.jsonl")
    assert "broken.pdf" in done.stderr
    assert len(written(calls)) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "a folder of documents or --index"),
        (["calls", "--index", "x.db"], "only one"),
        (["nowhere"], "no such folder"),
        (["--index", "calls/orrery.txt"], "not a Lastro index"),
        (["calls", "--dry-run"], "need --model"),
        (["calls", "--model", "gpt"], "names no model"),
        (["empty"], "there is no PDF"),
        (["recipes", "--lang", "pt"], "nenhuma pergunta"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(calls, arguments, said):
    (calls.parent / "empty").mkdir()
    (calls.parent / "recipes").mkdir()
    (calls.parent / "recipes/bread.txt").write_text("Bake it for 40 minutes.")
    done = run(*arguments, "-o", "q.jsonl")
    assert (done.exit_code, said in done.stderr) == (2, True)
    assert not (calls.parent / "q.jsonl").exists()


def test_an_index_in_place_of_a_folder(calls, fictional_index):
    assert run("--index", fictional_index, "-o", "q.jsonl").exit_code == 0
    own = {r["kind"]: r["language"] for r in written(calls) if r["source"] == "REsp 9.100.001/PR"}
    assert own == {"outcome": "pt", "date": "pt"}


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (GOOD, "kept"),
        (f'Sure!\n**New question:** "{GOOD}"', "kept"),
        (DRAFT, "the same"),
        ("Was Orrery's adjusted revenue about $1.5 billion in Q3 2031?", "gave the answer away"),
        ("Orrery had a fine quarter.", "not one open question"),
        ("Why did Orrery report adjusted revenue in Q3 2031?", "not one open question"),
        ("What was Orrery's revenue in Q3 2031?", "lost or added"),
        ("What was the adjusted revenue in Q3 2031?", "lost or added"),
        ("What was Orrery's adjusted revenue in Q2 2031?", "lost or added"),
        ("What was Orrery's adjusted revenue in the third quarter?", "lost or added"),
        ("What was Orrery's adjusted revenue growth in Q3 2031?", "lost or added"),
        ("What was Orrery's adjusted revenue before Q3 2031?", "lost or added"),
    ],
)
def test_a_model_s_wording_must_ask_the_same(calls, chat_server, reply, told):
    chat_server.reply = lambda prompt: reply
    assert re.search(rf"1  .*{told}", worded_by(chat_server).stdout)
    expected = (GOOD, "openai:m") if told == "kept" else (DRAFT, "template")
    assert [(row["question"], row["worded_by"]) for row in written(calls)] == [expected]


def test_a_dry_run_spends_nothing_and_no_reply_is_paid_for_twice(calls, chat_server):
    assert "calls to make 1;" in worded_by(chat_server, "--dry-run").stdout
    assert not chat_server.prompts and not (calls.parent / "q.jsonl").exists()
    assert worded_by(chat_server).exit_code == worded_by(chat_server).exit_code == 0
    assert len(chat_server.prompts) == 1
    assert "calls to make 0;" in worded_by(chat_server, "--dry-run").stdout


def test_a_failed_call_is_counted_and_none_that_works_is_an_error(calls, chat_server):
    chat_server.reply = lambda prompt: Say("How", cut_off=True)
    assert "--max-tokens" in worded_by(chat_server).stderr
    (calls / "orrery.txt").write_text("\n".join(CALL[:3]))
    chat_server.reply = lambda prompt: GOOD if DRAFT in prompt else Say("How", cut_off=True)
    assert "1  set aside: no reply" in worded_by(chat_server).stdout


def test_the_prompt_may_be_the_user_s_own(calls, chat_server):
    (calls.parent / "own.txt").write_text("{{ sentence }} | {{ draft }}")
    worded_by(chat_server, "--prompt", "own.txt")
    assert chat_server.prompts == [f"{CALL[1]} | {DRAFT}"]


def test_a_real_small_model_never_spoils_a_question(calls):
    pytest.importorskip("torch", reason="needs the models extra")
    small = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
    done = run("calls", "-o", "q.jsonl", "--model", small, "--max-tokens", 60)
    (row,) = written(calls)
    assert "The model's wordings" in done.stdout and "no reply" not in done.stdout
    assert row["worded_by"] == ("template" if row["question"] == DRAFT else small)
    assert all(word in row["question"] for word in ("Orrery", "adjusted revenue", "2031"))
    assert "1.5" not in row["question"]
