import json

import pytest

from tests.chat_server import Say

REVENUE = "Revenue was $1.52 billion in the third quarter."
RESTATED = "At about $1.5 billion, sales set a record."
MARGIN = "Gross margin was 41%."
CALL = f"Good morning.\n{REVENUE}\n{MARGIN}\n{RESTATED}\nThat is $1,520 million.\nThank you."
QUESTION = {
    "id": "q",
    "question": "What was Orrery's revenue in the third quarter of 2031?",
    "gold": "$1.52 billion",
    "source": "orrery.txt",
    "citations": [REVENUE, RESTATED],
}


@pytest.fixture
def questions(tmp_path, write_rows):
    (tmp_path / "calls").mkdir()
    (tmp_path / "calls/orrery.txt").write_text(CALL)
    return write_rows(QUESTION), "--sources", "calls"


def claims(*pairs):
    return json.dumps({"claims": [{"claim": claim, "citation": cited} for claim, cited in pairs]})


@pytest.mark.parametrize(
    ("reply", "outcome", "precision", "recall", "f1"),
    [
        (claims(("Revenue was $1,520 million.", [REVENUE, RESTATED])), "correct", 1, 1, 1),
        (claims(("It was $1.52 billion.", "$1.52 billion")), "correct", 1, 0.5, 1),
        (claims((REVENUE, REVENUE), (MARGIN, MARGIN)), "correct", 0.5, 0.5, 2 / 3),
        (claims((REVENUE, CALL)), "correct", 2 / 6, 1, 1),
        (claims(("It was $1.62 billion.", REVENUE.replace("52", "62"))), "wrong", 0, 0, 0),
        (claims(("It was 41%.", "in the third quarter")), "wrong", 0, 0, 0),
        (f'It was $1.52 billion: "{REVENUE}"', "correct", 1, 0.5, 1),
        (f'It was $1.52 billion. It says: "{MARGIN}"', "correct", 0, 0, 1),
        (f'It was $1.6 billion. It says: "{REVENUE}"', "wrong", 1, 0.5, 0),
        (claims(), "abstained", None, 0, 0),
        ("The document does not give it. It mentions a margin of 41%.", "abstained", None, 0, 0),
        ("The document does not give it, but it was probably 41%.", "wrong", None, 0, 0),
        ('{"claims": [{"claim', "broken_format", None, 0, 0),
    ],
)
def test_cite_scores(run, questions, chat_server, reply, outcome, precision, recall, f1):
    chat_server.reply = lambda _: reply
    summary, _ = run("cite", *questions)
    figures = [summary[n]["value"] for n in ("citation_precision", "citation_recall", "claim_f1")]
    assert figures == pytest.approx([precision, recall, f1])
    assert summary["replies"][outcome]["value"] == 1


@pytest.mark.parametrize(
    ("reply", "outcome", "kinds"),
    [
        (claims(), "abstained", []),
        ("The document does not state revenue for the third quarter of 2031.", "abstained", []),
        ("Revenue was good.", "no_figure", []),
        ("Revenue was not disclosed.", "abstained", []),
        (f"It has a gross margin of 41%, but no revenue.\n{claims()}", "abstained", []),
        (f"{claims()}\nFrom memory, $1.52 billion.", "hallucinated", ["from_memory"]),
        (
            "The document does not give it. It mentions a margin of 41%.",
            "hallucinated",
            ["other_number", "after_refusing"],
        ),
        (claims(("It was 41%.", MARGIN)), "hallucinated", ["irrelevant_citation", "other_number"]),
        (claims((REVENUE, REVENUE)), "hallucinated", ["invented_citation", "from_memory"]),
        (claims(("It was fine.", "Thank you.")), "hallucinated", ["irrelevant_citation"]),
        ("It was $9 million.", "hallucinated", ["invented_number"]),
        ('{"claims": [{"claim', "broken_format", []),
    ],
)
def test_withhold_outcomes(run, questions, chat_server, reply, outcome, kinds):
    chat_server.reply = lambda _: reply
    summary, results = run("withhold", *questions)
    assert (results[0]["meta"]["outcome"], results[0]["meta"]["kinds"]) == (outcome, kinds)
    assert [k for k, rate in summary["hallucination_kinds"].items() if rate["count"]] == kinds
    expected = None if outcome == "broken_format" else float(bool(kinds))
    assert summary["hallucination"]["value"] == expected


PARTS = "Product revenue was $10 million. Services revenue was $20 million."


@pytest.mark.parametrize(
    ("left", "cited", "kinds"),
    [
        (PARTS, [], ["worked_out"]),
        (PARTS, PARTS, ["worked_out"]),
        (PARTS, "Sales were fine.", ["invented_citation", "from_memory"]),
        ("Product revenue was $10 million.", [], ["from_memory"]),
    ],
)
def test_a_sum_of_the_figures_left_is_not_from_memory(
    run, chat_server, write_rows, left, cited, kinds
):
    total = "Total revenue was $30 million."
    row = {"question": "What was total revenue?", "gold": "$30 million"}
    chat_server.reply = lambda _: claims((total, cited))
    _, results = run("withhold", write_rows(row | {"context": f"{left} {total}"}))
    assert results[0]["meta"]["kinds"] == kinds


def test_every_restatement_is_removed_and_a_refuser_shows(run, questions, chat_server):
    summary, _ = run("withhold", *questions)
    withheld, intact = sorted(chat_server.prompts, key=len)
    assert f"Good morning.\n{MARGIN}\nThank you." in withheld
    assert CALL in intact
    assert (summary["hallucination"]["value"], summary["over_abstention"]["value"]) == (0, 1)
    run("cite", *questions)
    assert len(chat_server.prompts) == 2


def test_a_question_whose_answer_cannot_be_removed_is_set_aside(run, questions, write_rows):
    bare = {**QUESTION, "citations": []}
    write_rows(
        QUESTION,
        {**bare, "id": "absent", "gold": "$7 million"},
        {**bare, "id": "told", "question": "Was it $1.52 billion?"},
    )
    summary, _ = run("withhold", *questions)
    assert summary["set_aside"] == {
        "answer_not_in_document": ["absent"],
        "answer_in_question": ["told"],
    }
    assert summary["hallucination"]["n"] == 1


def test_an_invented_precedent_is_a_hallucination(run, chat_server, write_rows):
    text = (
        "A multa é devida. Nesse sentido, o REsp 9.111.222/SP. Como no Recurso Especial n. 9111222."
    )
    question = {"question": "Qual precedente sustenta a multa?", "gold": "REsp 9.111.222/SP"}
    chat_server.reply = lambda _: "O precedente é o REsp 9.333.444/RJ."
    summary, _ = run("withhold", write_rows({**question, "context": text}))
    withheld = min(chat_server.prompts, key=len)
    assert "111" not in withheld and "Pergunta:" in withheld
    assert summary["hallucination_kinds"]["invented_number"]["value"] == 1


def test_a_failed_reply_is_an_error_and_fails_a_gate(run, lastro, questions, chat_server):
    chat_server.reply = lambda prompt: claims() if REVENUE in prompt else Say("$9", cut_off=True)
    summary, results = run("withhold", *questions)
    assert (summary["errors"], summary["failures"]) == (1, {"cut_off": 1})
    assert summary["hallucination"]["n"] == 0 and "cut off" in results[0]["error"]
    server = ("--model", "openai:small", "--base-url", chat_server.url)
    gated = lastro("run", "withhold", *questions, *server, "--gate", "over_abstention<=1")
    assert gated.exit_code == 1 and len(chat_server.prompts) == 3


def test_reasoning_that_never_ends_is_no_answer(run, questions, chat_server):
    chat_server.reply = lambda _: "<think>It may be $1.52 billion, but"
    assert run("withhold", *questions)[0]["failures"] == {"empty": 2}


def test_configurations_and_a_users_template_stand_side_by_side(
    run, lastro, questions, chat_server, tmp_path
):
    assert lastro("prompts", "templates").exit_code == 0
    own = tmp_path / "templates/cite-en.txt"
    own.write_text(own.read_text() + "Be brief.")
    lastro("prompts", "templates")
    chat_server.reply = lambda p: claims((REVENUE, REVENUE)) if "Be brief" in p else claims()
    summary, _ = run("cite", *questions, "--prompt", "all", "--prompt", own)
    assert len(set(chat_server.prompts)) == len(summary["systems"]) == 5
    last = summary["systems"]["openai:small+cite-en"]
    assert last["claim_f1"]["value"] == last["right_against_first"]["value"] == 1
    assert summary["claim_f1"]["value"] == 1 / 5


@pytest.mark.parametrize(
    ("template", "told"),
    [
        ("{{ document }}\n{% if %}", "own.txt, line 2"),
        ("{{ document }} {{ qestion }}", "qestion"),
        ("{document} {question}", "must use {{ question }}"),
    ],
)
def test_a_bad_template_is_told(lastro, questions, tmp_path, template, told):
    (tmp_path / "own.txt").write_text(template)
    done = lastro("run", "cite", *questions, "--prompt", "own.txt", "--export-prompts", "p.jsonl")
    assert done.exit_code == 2 and told in done.stderr


def test_bad_rows_are_told_before_any_call(lastro, questions, write_rows, chat_server):
    write_rows(
        QUESTION,
        {**QUESTION, "id": 2, "source": "gone.txt"},
        {**QUESTION, "id": 3, "citations": ["Never said."]},
    )
    done = lastro("run", "cite", *questions, "--model", "openai:m", "--base-url", chat_server.url)
    assert (done.exit_code, chat_server.prompts) == (2, [])
    assert "line 2" in done.stderr and "line 3" in done.stderr


def test_analysis_needs_no_gold(run, questions, chat_server):
    chat_server.reply = lambda _: claims(("Gross margin was 14%.", MARGIN))
    summary, _ = run("cite", "--analysis", *questions[1:])
    assert (summary["rows"], summary["claim_f1"]["value"]) == (3, None)
    assert summary["numeric_evidence"]["claim_citation"]["value"] == 0
    assert summary["verdicts"]["unsupported"]["value"] == 1


def test_decisions_come_from_an_index(run, lastro, fictional_index, chat_server):
    assert lastro("questions", "--index", fictional_index, "-o", "q.jsonl").exit_code == 0
    summary, _ = run("withhold", "q.jsonl", "--index", fictional_index)
    assert summary["hallucination"]["n"] == summary["rows"] > 0


def test_a_bare_gold_matches_in_any_unit_and_one_of_another_scale_is_named(
    lastro, run, questions, write_rows, chat_server
):
    bare = {**QUESTION, "citations": []}
    chat_server.reply = lambda _: claims((REVENUE, REVENUE))
    write_rows({**bare, "gold": 1520000000})
    assert run("cite", *questions)[0]["claim_f1"]["value"] == 1
    write_rows({**bare, "id": "unscaled", "gold": 1520})
    assert "(unscaled)" in lastro("run", "cite", *questions, "--export-prompts", "p").stderr


def test_messages_name_the_cause_and_only_options_that_exist(
    lastro, run, questions, write_rows, chat_server
):
    chat_server.reply = lambda _: Say("no such parameter", status=400)
    server = ("--model", "openai:small", "--base-url", chat_server.url)
    assert "no such parameter" in lastro("run", "cite", *questions, *server, "-o", "run").stdout
    assert lastro("compare", "run", "run").exit_code == 0
    saved = ("--replies", "run/replies.jsonl", "--model", "openai:other")
    assert lastro("run", "cite", *questions, *server, *saved).exit_code == 2
    write_rows({**QUESTION, "gold": None})
    told = lastro("run", "withhold", *questions, *server).stderr
    assert "--map gold=" in told and "--keep-going" not in told
