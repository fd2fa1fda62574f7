"""`compare` and `--by` on the folders of `lastro run`. All examples are fictional."""

import json
from functools import reduce
from pathlib import Path

import pytest

from lastro.comparing.replies import PROTOCOLS

QUESTIONS = [
    {
        "id": f"q{n}",
        "question": f"What was the fee of plan {name}?",
        "gold": f"${n + 20}",
        "context": f"Welcome. The fee of plan {name} was ${n + 20}. Margin was 41%.",
        "topic": "odd" if n % 2 else "even",
    }
    for n, name in enumerate(["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak"])
]


def asked(prompt):
    return next(own for own in QUESTIONS if own["question"] in prompt)


def careful(prompt):
    sentence = asked(prompt)["context"].split(". ")[1] + "."
    cited = [{"claim": sentence, "citation": sentence}] if sentence in prompt else []
    return json.dumps({"claims": cited})


def careless(prompt):
    if asked(prompt)["topic"] == "even":
        return careful(prompt)
    return json.dumps({"claims": [{"claim": "The fee was $99.", "citation": "It cost $99."}]})


def summary_of(folder):
    return json.loads(Path(folder, "summary.json").read_bytes())


def at(figures, path):
    return reduce(lambda node, name: node.get(name, {}), path.split("."), figures)


@pytest.fixture
def run(command, chat_server, write_rows):
    def run(protocol, folder, reply, *options):
        chat_server.reply = reply
        server = ("--model", f"openai:{folder}", "--base-url", chat_server.url)
        return command("run", protocol, write_rows(*QUESTIONS), *server, *options, "-o", folder)

    return run


@pytest.mark.parametrize(
    ("protocol", "figure", "worse"),
    [("cite", "replies.wrong", 4), ("withhold", "hallucination", 8)],
)
def test_two_models_pair_by_question_and_keep_their_own_rates(
    command, run, protocol, figure, worse
):
    run(protocol, "a", careful)
    run(protocol, "b", careless)
    told = command("compare", "a", "b", "-o", "diff", "--gate", "changes.worse==0", status=1)
    compared = summary_of("diff")
    assert (at(compared["differences"], figure)["value"], compared["changes"]["worse"]) == (
        0.5,
        worse,
    )
    assert "Question: What was the fee of plan Birch?" in told and "It cost $99." in told
    for side in "ab":
        for path in PROTOCOLS[protocol].scores:
            assert at(compared["differences"], path)[side] == at(summary_of(side), path), path
    page = Path("diff/report.html").read_bytes()
    command("report", "diff")
    assert Path("diff/report.html").read_bytes() == page


def test_each_condition_is_compared_by_itself(command, run):
    def distracted(prompt):
        return "$99" if any("\u0900" <= char <= "\u097f" for char in prompt) else steady(prompt)

    def steady(prompt):
        return asked(prompt)["gold"]

    for folder, reply in (("a", steady), ("b", distracted)):
        run("distract", folder, reply, "--conditions", "hi,es", "--by", "topic")
    assert "By condition" in command("compare", "a", "b", "-o", "diff", "--lang", "en")
    groups = summary_of("diff")["by"]["condition"]
    changes = {name: own["differences"]["content_accuracy"] for name, own in groups.items()}
    assert {name: own["value"] for name, own in changes.items()} == {"clean": 0, "hi": -1, "es": 0}
    assert changes["hi"]["b"] == summary_of("b")["conditions"]["hi"]["content_accuracy"]
    odd = summary_of("b")["by"]["topic"]["odd"]["systems"]["openai:b"]["conditions"]
    assert (odd["clean"]["content_accuracy"]["count"], odd["hi"]["rows"]) == (4, 4)


def test_a_run_is_grouped_as_it_is_made_or_afterwards(command, run):
    run("withhold", "a", careless, "--by", "topic")
    groups = summary_of("a")["by"]["topic"]
    rates = {n: own["systems"]["openai:a"]["hallucination"]["value"] for n, own in groups.items()}
    assert rates == {"even": 0, "odd": 1}
    run("withhold", "b", careless)
    told = command("report", "b", "--by", "topic", "--export", "csv")
    assert "odd · openai:b" in told
    assert "odd · openai:b,4,1," in Path("b/export/groups-1.csv").read_text("utf-8")
    assert "no row has the field" in command("report", "b", "--by", "tpoic", status=2)


def test_two_protocols_are_not_compared(command, run):
    run("cite", "a", careful)
    run("withhold", "b", careful)
    assert "`run cite` and one of `run withhold`" in command("compare", "a", "b", status=2)
