"""One verdict an answer, from the library and from the command. All examples are fictional."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import lastro
from lastro.testing import assert_supported
from tests.fictional import OFFICIAL, THESIS

SOURCE = "Revenue was $44 million. Net income was $6 million. The company employs 310 people."
TRUE, FALSE = "Revenue was $44 million.", "Net income was $9 million."
VAGUE, DECLINES = "The mills are well run.", "I don't know."
ROWS = [
    {"id": "good", "answer": f"{TRUE} The company employs 310 people.", "source": "mills.txt"},
    {"id": "bad", "answer": f"{TRUE} {FALSE}", "source": "mills.txt"},
    {"id": "vague", "answer": f"{TRUE} {VAGUE}", "source": "mills.txt"},
    {"id": "none", "answer": DECLINES, "source": "mills.txt"},
]
VERDICTS = ["matched", "unsupported", "unverified", "abstained"]


def awaited(call):
    """Runs it in a new thread, since the browser's event loop may be running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, call).result()


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "mills.txt").write_text(SOURCE)
    (folder / "ferries.txt").write_text("Ticket sales were $71 million.")
    return folder


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ('"The company employs 310 people."', "supported"),
        (f'{TRUE} "The company employs 310 people."', "matched"),
        (f"{TRUE} {VAGUE}", "unverified"),
        (f"{VAGUE} {FALSE} {TRUE}", "unsupported"),
        (DECLINES, "abstained"),
        ("Sorry, the documents do not say. Let me know if I can help further!", "abstained"),
        (f"{TRUE} I don't know what the dividend was.", "matched"),
        (f"I don't know what the dividend was. {FALSE}", "unsupported"),
    ],
)
def test_an_answers_verdict_is_its_worst_claims(answer, verdict):
    result = lastro.check_answer(answer, context=SOURCE)
    assert isinstance(result, lastro.AnswerResult)
    assert (result.verdict, result.passed) == (verdict, verdict in ("supported", "matched")), result


def test_an_answer_becomes_plain_data():
    result = lastro.check_answer(f"{TRUE} {FALSE}", SOURCE)
    record = result.to_dict()
    assert json.loads(json.dumps(record)) == record
    assert record["verdict"] == "unsupported"
    assert record["claims"] == [claim.to_dict() for claim in result.claims]
    assert [claim["position"]["claim"] for claim in record["claims"]] == [[0, 24], [25, 51]]


def test_an_answer_can_be_asserted():
    assert_supported(lastro.check_answer(TRUE, SOURCE), allow=["matched"])
    assert_supported(lastro.check_answer(f"{TRUE} {DECLINES}", SOURCE), allow=["matched"])
    with pytest.raises(AssertionError, match=r"(?s)1 of 2 claims .*wrong_value"):
        assert_supported(lastro.check_answer(f"{TRUE} {FALSE}", SOURCE), allow=["matched"])
    with pytest.raises(AssertionError, match="the answer declines"):
        assert_supported([lastro.check_answer(DECLINES, SOURCE)], allow=["matched"])


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ({}, "matched"),
        ({"source": "mills.txt"}, "matched"),
        ({"source": "ferries.txt"}, "unsupported"),
        ({"context": "Revenue was $45 million."}, "unsupported"),
    ],
)
def test_a_checker_uses_what_it_is_given_or_else_all_its_files(sources, given, verdict):
    checker = lastro.Checker(sources=sources)
    result = checker.check_answer(TRUE, **given)
    assert result.verdict == verdict
    assert awaited(checker.acheck_answer(TRUE, **given)) == result


def test_rows_give_a_result_a_claim_or_an_answer(sources):
    checker = lastro.Checker(sources=sources)
    answers, claims = list(checker.check_answers(ROWS)), list(checker.check_many(ROWS))
    assert [answer.verdict for answer in answers] == VERDICTS
    assert claims == [claim for answer in answers for claim in answer.claims]
    assert claims == list(lastro.check_many(ROWS, sources=sources))
    assert claims == awaited(checker.acheck_many(ROWS))
    with pytest.raises(lastro.InputError):
        awaited(checker.acheck_many([{}]))
    (broken,) = checker.check_answers([{}], keep_going=True)
    assert (broken.verdict, broken.passed) == (None, False)


def test_a_document_is_checked_as_one_answer(sources, tmp_path):
    path, checker = tmp_path / "memo.md", lastro.Checker(sources=sources)
    path.write_text(f"# Memo\n\nTicket sales were $71 million.\n\n{FALSE}\n")
    result = checker.check_document(path)
    assert [claim.verdict for claim in result.claims] == ["matched", "unsupported"]
    assert result.verdict == "unsupported"
    assert awaited(checker.acheck_document(path)) == result


def test_eight_threads_get_what_one_gets(sources, fictional_index):
    cited = f"O STJ decidiu que “{THESIS}” {OFFICIAL}"
    calls = [(row["answer"], row["source"]) for row in ROWS]
    calls += [(cited, None), (cited.replace("não incide", "incide"), None)]

    def checked(mapper, times):
        checker = lastro.Checker(sources=sources, index=fictional_index)
        return list(mapper(lambda own: checker.check_answer(own[0], source=own[1]), calls * times))

    with ThreadPoolExecutor(8) as pool:
        together = checked(pool.map, 16)
    alone = checked(map, 1)
    assert [answer.verdict for answer in alone] == [*VERDICTS, "matched", "unsupported"]
    assert together == alone * 16


def test_a_run_has_a_line_and_a_rate_for_answers(lastro_command, write_rows, sources, tmp_path):
    done = lastro_command("check", write_rows(*ROWS), "--sources", sources, "-o", "run")
    assert done.returncode == 0, done.stderr
    lines = map(json.loads, (tmp_path / "run/answers.jsonl").read_text("utf-8").splitlines())
    assert [(line["id"], line["verdict"], line["keys"]) for line in lines] == [
        ("good", "matched", ["good#1", "good#2"]),
        ("bad", "unsupported", ["bad#1", "bad#2"]),
        ("vague", "unverified", ["vague#1", "vague#2"]),
        ("none", "abstained", ["none#1"]),
    ]
    rates = json.loads((tmp_path / "run/summary.json").read_text("utf-8"))["answers"]
    expected = dict.fromkeys([*VERDICTS, "passed"], 0.25) | {"supported": 0}
    assert {name: rate["value"] for name, rate in rates.items()} == expected

    page = tmp_path / "run/report.html"
    first = page.read_text("utf-8")
    page.unlink()
    assert lastro_command("report", "run").returncode == 0
    assert 'id="marked-answers"' in first
    assert page.read_text("utf-8") == first


@pytest.mark.parametrize(
    ("answer", "context", "status"),
    [
        (TRUE, SOURCE, 0),
        ("Revenue was $999 billion", "", 1),
        (VAGUE, SOURCE, 1),
        (DECLINES, SOURCE, 1),
    ],
)
def test_the_gate_lets_through_only_answers_that_passed(
    lastro_command, write_rows, answer, context, status
):
    rows = write_rows({"answer": answer, "context": context})
    assert lastro_command("check", rows, "--gate", "answers.passed>=0.9").returncode == status
