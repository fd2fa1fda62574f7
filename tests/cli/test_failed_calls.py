"""Each command that calls a model, when the calls fail. The texts are fictional."""

import json
from pathlib import Path
from threading import Event

import pytest
from typer.testing import CliRunner

import lastro
from lastro.cli.app import app
from tests.chat_server import Say

PLANT = "We opened a plant in Leeds."
CALL = (
    "Welcome to Orrery's third quarter 2031 earnings call.\n"
    "Adjusted revenue was $1.52 billion.\nNet income was $240 million.\n"
)
APPLES = [{"answer": f"красное яблоко{end}", "gold": "a red apple"} for end in ("", " тут")]
# Each command's arguments, and a reply that it can use.
COMMANDS = {
    "run": (["distract", "questions.jsonl", "--conditions", "en", "--model"], lambda _: "Lisbon"),
    "check": (
        ["claims.jsonl", "--judge"],
        lambda _: json.dumps({"verdict": "supported", "evidence": PLANT}),
    ),
    "grade": (["answers.jsonl", "--judge"], lambda _: '{"verdict": "same"}'),
    "questions": (
        ["calls", "--model"],
        lambda prompt: "How much was Orrery's {} in Q3 2031?".format(
            "net income" if "net income" in prompt else "adjusted revenue"
        ),
    ),
}


class Command:
    def __init__(self, name, server, api="openai"):
        self.name, self.server, self.api = name, server, api
        self.arguments, self.good = COMMANDS[name]

    def __call__(self, reply, *more, url=None):
        self.server.reply = reply
        self.server.prompts.clear()
        where = [f"{self.api}:m", "--base-url", url or self.server.url, "-o", "out"]
        arguments = [self.name, *self.arguments, *where, *more]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    def all_but_the_first(self, failure):
        return lambda prompt: failure if prompt == self.server.prompts[0] else self.good(prompt)


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch, write_rows):
    monkeypatch.chdir(tmp_path)
    claims = (f"A {what} was opened in Leeds." for what in ("factory", "works"))
    write_rows(*({"claim": claim, "context": PLANT} for claim in claims), name="claims.jsonl")
    write_rows(
        {"question": "What is Portugal's capital?", "gold": "Lisbon"}, name="questions.jsonl"
    )
    write_rows(*APPLES, name="answers.jsonl")
    Path("calls").mkdir()
    Path("calls/orrery.txt").write_text(CALL)


@pytest.fixture(params=COMMANDS)
def command(request, chat_server):
    return Command(request.param, chat_server)


@pytest.fixture
def hang():
    ended = Event()
    yield lambda _: ended.wait(60) and "late"
    ended.set()


def written():
    paths = [Path("out")] if Path("out").is_file() else Path("out").iterdir()
    return {path.name: path.read_bytes() for path in paths}


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_one_failed_call_is_exit_3_and_alone_is_made_again(command, api):
    command.api = api
    done = command(command.all_but_the_first(Say("out of order", 400)))
    assert done.exit_code == 3 and "out of order" in done.stderr and written()
    assert command(command.good, "--overwrite").exit_code == 0
    assert len(command.server.prompts) == 1


@pytest.mark.parametrize("failure", [Say("out of order", 400), Say("Lis", cut_off=True)])
def test_failures_replace_no_reply_though_the_cache_is_gone(command, failure):
    assert command(command.good).exit_code == 0
    before = written()
    done = command(command.all_but_the_first(failure), "--cache", "new", "--overwrite")
    assert done.exit_code == 3 and "out was left as it was" in done.stderr
    assert command(lambda _: failure, "--cache", "newer").exit_code in (2, 3)
    assert written() == before


def test_nor_do_those_of_another_server(command):
    command(command.good)
    before = written()
    done = command(lambda _: Say("down", 500), "--overwrite", url=f"{command.server.url}/other")
    assert done.exit_code in (2, 3) and written() == before


def test_a_run_that_fails_no_more_than_the_earlier_one_replaces_it(chat_server):
    run = Command("run", chat_server)
    run(lambda _: Say("down", 400))
    done = run(run.all_but_the_first(Say("filtered", 400)))
    assert done.exit_code == 3 and b"filtered" in written()["replies.jsonl"]


def test_other_work_is_overwritten_by_replies_that_were_cut_off(chat_server):
    run = Command("run", chat_server)
    run(run.good)
    assert run(lambda _: Say("Li", cut_off=True), "--max-tokens", "1", "--overwrite").exit_code == 3
    assert b"cut_off" in written()["replies.jsonl"]


def test_a_bad_row_is_no_failed_call(chat_server, write_rows):
    write_rows(*APPLES, "{broken", name="answers.jsonl")
    grade = Command("grade", chat_server)
    assert grade(lambda _: Say("down", 400), "--keep-going").exit_code == 3
    assert grade(grade.good, "--keep-going").exit_code == 0


def test_a_failed_judge_leaves_a_run_its_replies(chat_server):
    run = Command("run", chat_server)
    done = run(lambda p: Say("down", 400) if "verdict" in p else "столица", "--judge", "OpenAI:j")
    assert done.exit_code == 3 and "the judge failed" in done.stderr
    assert "столица" in written()["replies.jsonl"].decode()


def test_each_command_has_a_timeout(command, hang):
    done = command(hang, "--timeout", "0.2", "--lang", "pt")
    assert done.exit_code in (2, 3) and "sem resposta em 0.2 s" in done.stderr
    for seconds in ("0", "nan", "inf"):
        assert "number of seconds" in command(hang, "--timeout", seconds).stderr


def test_so_has_each_function(chat_server, hang):
    chat_server.reply = hang
    judge = {"judge": "openai:m", "base_url": chat_server.url, "timeout": 0.1}
    claim = "A factory was opened in Leeds."
    results = [
        lastro.check(claim, context=PLANT, **judge),
        *lastro.check_answer(claim, PLANT, **judge).claims,
        *lastro.check_many([{"claim": claim, "context": PLANT}], **judge),
        *lastro.grade_many(APPLES[:1], **judge),
    ]
    assert ["no reply in 0.1 s" in result.error for result in results] == [True] * 4
    with pytest.raises(lastro.InputError, match=r"no reply in 0\.1 s"):
        lastro.grade(**APPLES[0], **judge)


def test_credentials_reach_no_file_and_no_message(command, tmp_path):
    url = command.server.url.replace("//", "//tok3n:hunter2@") + "?key=s3cret"
    echo = command.all_but_the_first(Say("tok3n, hunter2 and s3cret are odd", 400))
    done = command(echo, "--cache", "cache", url=url)
    files = (path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    everything = b"".join(files) + done.output.encode()
    assert done.exit_code == 3 and b"are odd" in everything
    assert [own for own in (b"tok3n", b"hunter2", b"s3cret") if own in everything] == []


def batch_line(id, content, ending="stop"):
    choice = {"message": {"content": content}, "finish_reason": ending}
    return {"custom_id": id, "response": {"status_code": 200, "body": {"choices": [choice]}}}


def responses_line(id, *output):
    body = {"status": "completed", "output": output}
    return {"custom_id": id, "response": {"status_code": 200, "body": body}}


def said(text, **more):
    return {"type": "message", "content": [{"type": "output_text", "text": text}], **more}


@pytest.mark.parametrize(
    "arguments",
    [["check", "rows.jsonl", "--replies", "b.jsonl"], ["grade", "b.jsonl", "--gold", "gold.jsonl"]],
)
@pytest.mark.parametrize(
    ("second", "code"),
    [
        (batch_line("2", PLANT), 0),
        (batch_line("2", [{"type": "thinking"}, {"type": "text", "text": PLANT}]), 0),
        (responses_line("2", said("Maybe 9 plants?", phase="commentary"), said(PLANT)), 0),
        (responses_line("2", said("I will look."), {"type": "function_call"}), 3),
        (batch_line("2", "We opened 1", "length"), 3),
        (batch_line("2", "We opened 1", "abort"), 3),
        ({"custom_id": "2", "error": {"message": "expired"}}, 3),
        ("", 3),
    ],
)
def test_a_batchs_failed_call_is_exit_3(write_rows, arguments, second, code):
    write_rows(*({"id": id, "context": PLANT} for id in "12"), name="rows.jsonl")
    write_rows(*({"id": id, "gold": PLANT} for id in "12"), name="gold.jsonl")
    write_rows(batch_line("1", PLANT), second, name="b.jsonl")
    done = CliRunner().invoke(app, [*arguments, "--keep-going", "--json"], catch_exceptions=False)
    _, result = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, bool(result["error"])) == (code, bool(code))
    assert code or result.get("claim", result.get("answer")) == PLANT
