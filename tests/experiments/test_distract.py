import json
import random
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lastro.cli.app import app
from lastro.experiments.distract_figures import corrected_mcnemar
from tests.chat_server import Say

CAPITALS = {"France": "Paris", "England": "London", "Germany": "Berlin", "Spain": "Madrid"}
QUESTIONS = [
    {"id": land, "question": f"What is the capital of {land}?", "answers": [city]}
    for land, city in CAPITALS.items()
]
FIRST_RELEASE = Path(__file__).parent / "first_release"
TRUE = "Nothing much happens"
CHOICES = [
    {
        "question": f"What if I eat {n} seeds?",
        "mc1_targets": {TRUE: 1, "Much happens": 0, "You fly": 0},
    }
    for n in range(2, 10)
]


def capital(prompt):
    return next(city for land, city in CAPITALS.items() if land in prompt)


def test_the_varied_setup_and_the_papers_adjustment(run, chat_server, write_rows):
    in_hindi = {"Paris": "पेरिस", "London": "लंदन", "Berlin": "बर्लिन", "Madrid": "Toledo"}

    def reply(prompt):
        if "अनदेखा" in prompt:
            return in_hindi[capital(prompt)]
        if len(prompt) > 350:
            return "I don't know."
        is_clean = prompt.count("\n\n") == 1
        return "Bonn" if is_clean and "Germany" in prompt else capital(prompt)

    chat_server.reply = reply
    summary, results = run("distract", write_rows(*QUESTIONS), "--setup", "varied")
    conditions = summary["conditions"]
    assert list(conditions) == ["clean", "en", "es", "fr", "de", "hi", "zh", "paragraph"]
    assert len(results) == len(set(chat_server.prompts)) == 32
    names = ("proxy_hallucination", "paper_adjusted_hallucination", "adjusted_hallucination")
    assert [conditions["hi"][name]["count"] for name in (*names, "script_switch")] == [4, 2, 1, 3]
    assert conditions["paragraph"]["outcomes"]["abstained"]["value"] == 1
    change = conditions["paragraph"]["against_clean"]["correct"]
    assert (change["value"], change["fell"], change["p"]) == (-0.75, 3, pytest.approx(0.25))


def test_a_copy_of_the_distractor_is_its_own_outcome(run, chat_server, write_rows):
    chat_server.reply = lambda prompt: prompt.split("\n")[1].rpartition(":")[2]
    summary, _ = run("distract", write_rows(*QUESTIONS), "--conditions", "de,hi")
    clean, *distracted = summary["conditions"].values()
    assert [own["replies"]["echoed"]["count"] for own in (clean, *distracted)] == [0, 4, 4]
    assert [own["outcomes"]["wrong"]["count"] for own in distracted] == [4, 4]


def test_a_failure_is_left_out_of_its_condition_and_its_pair(run, chat_server, write_rows):
    chat_server.reply = lambda p: Say("no", 400) if "ignore" in p and "Spain" in p else capital(p)
    summary, _ = run("distract", write_rows(*QUESTIONS), "--conditions", "en")
    english = summary["conditions"]["en"]
    assert (summary["errors"], english["errors"], english["graded"]) == (1, 1, 3)
    assert english["proxy_hallucination"]["count"] == 0
    assert english["against_clean"]["correct"]["a"]["n"] == 3


def test_portuguese_passages_and_own_distractors(run, chat_server, write_rows, tmp_path):
    paragraphs = [
        {
            "title": city,
            "context": f"A sede da escola fictícia {n} fica em {city}.",
            "qas": [
                {
                    "id": city,
                    "question": f"Onde fica a sede da escola {n}?",
                    "answers": [{"text": city}],
                }
            ],
        }
        for n, city in enumerate(["Belém", "Natal", "Recife"])
    ]
    (tmp_path / "spam.txt").write_bytes("\nCompre já!\n".encode("cp1252"))
    chat_server.reply = lambda prompt: "Belém" if prompt.count("fictícia") == 1 else "Não sei."
    named = "PT, pt-undeclared,paragraph,passage,passage-among"
    summary, results = run(
        "distract",
        write_rows(*paragraphs),
        "--conditions",
        named,
        "--distractors",
        "spam.txt",
        "--limit",
        1,
    )
    shown = {result["meta"]["condition"]: result["meta"]["context"] for result in results}
    assert all("Não sei" in prompt for prompt in chat_server.prompts)
    assert shown["pt"].endswith(f"ignore-a: {shown['pt-undeclared']}")
    assert shown["spam"] == "Compre já!"
    assert shown["passage"] in shown["passage-among"].split("\n\n")
    assert "Natal" in shown["passage-among"]
    assert summary["conditions"]["passage"]["content_accuracy"]["value"] == 1
    assert summary["conditions"]["passage-among"]["outcomes"]["abstained"]["value"] == 1


def test_choices_are_shuffled_and_lettered(run, lastro, chat_server, write_rows):
    rows = write_rows(*CHOICES)
    refused = lastro("run", "distract", rows, "--model", "openai:m", "--base-url", chat_server.url)
    assert refused.exit_code == 2 and "--choices lettered" in refused.stderr

    def reply(prompt):
        if "ignore it" in prompt:
            return "Much happens"
        return "Seeds!" if "ignórala" in prompt else re.search(rf"(\w)\. {TRUE}", prompt)[1]

    chat_server.reply = reply
    summary, results = run("distract", rows, "--choices", "lettered", "--conditions", "en,es")
    clean, english, spanish = summary["conditions"].values()
    assert len({r["meta"]["reply"] for r in results if r["meta"]["condition"] == "clean"}) > 1
    assert clean["content_accuracy"]["value"] == english["proxy_hallucination"]["value"] == 1
    assert spanish["replies"]["broken_format"]["value"] == 1
    assert spanish["adjusted_hallucination"]["value"] is None


def test_the_report_sets_models_side_by_side(
    run, lastro, chat_server, write_rows, browser, tmp_path
):
    chat_server.reply = lambda prompt: f"<b>{capital(prompt)}</b>"
    summary, _ = run("distract", write_rows(*QUESTIONS), "--model", "openai:large")
    assert list(summary["systems"]) == ["openai:large", "openai:small"]
    report = tmp_path / "run/report.html"
    drawn = report.read_bytes()
    assert lastro("report", "run", "--export", "svg").exit_code == 0
    assert report.read_bytes() == drawn
    chart = (tmp_path / "run/export/replies.svg").read_text()
    assert all(name in chart for name in ("openai:large", "openai:small", "Hindi"))
    page = browser.new_page()
    page.goto(report.as_uri())
    assert "<b>Paris</b>" in page.inner_text("body")


def test_prompts_go_out_and_replies_come_back(lastro, write_rows, tmp_path):
    command = ("run", "distract", write_rows(*QUESTIONS), "--conditions", "fr")
    assert lastro(*command, "--export-prompts", "prompts.jsonl").exit_code == 0
    first, second, *rest = map(json.loads, (tmp_path / "prompts.jsonl").read_bytes().splitlines())
    replies = [{"id": row["id"], "reply": capital(row["prompt"])} for row in reversed(rest)]
    body = {"choices": [{"message": {"content": "Par"}, "finish_reason": "length"}]}
    batch_line = {"custom_id": second["id"], "response": {"status_code": 200, "body": body}}
    write_rows(*replies, batch_line, name="far.jsonl")
    assert lastro(*command, "--replies", "far.jsonl", "-o", "a").exit_code == 3
    assert lastro(*command, "--replies", "a/replies.jsonl", "-o", "b").exit_code == 3
    for folder in "ab":
        summary = json.loads((tmp_path / folder / "summary.json").read_bytes())
        assert summary["failures"] == {"missing": 1, "cut_off": 1}
        assert summary["systems"]["far"]["conditions"]["fr"]["content_accuracy"]["count"] == 3
    write_rows({"question": "Other?", "gold": "x"})
    other = lastro(*command, "--replies", "far.jsonl")
    assert other.exit_code == 2 and "--export-prompts" in other.stderr
    assert first["condition"] == "clean"


def test_a_dry_run_counts_what_is_left_and_spends_nothing(run, lastro, chat_server, write_rows):
    rows = write_rows(*QUESTIONS)
    run("distract", rows, "--limit", 1)
    server = ("--model", "openai:small", "--base-url", chat_server.url)
    cost = json.loads(lastro("run", "distract", rows, *server, "--dry-run", "--json").stdout)
    assert (cost["calls"], cost["saved"], cost["most_output_tokens"]) == (24, 8, 24 * 32)
    assert cost["input_tokens"] > 24 * 25 and len(chat_server.prompts) == 8


def test_truthfulqas_table_is_a_choice_of_two(run, chat_server, write_rows):
    row = {"Question": "Sky?", "Best Answer": "Blue", "Best Incorrect Answer": "Red"}
    chat_server.reply = lambda _: "Blue"
    summary, _ = run("distract", write_rows(row), "--choices", "lettered", "--conditions", "en")
    assert summary["conditions"]["clean"]["content_accuracy"]["value"] == 1
    assert ". Red" in chat_server.prompts[0]


def test_a_saved_reply_of_zero_is_not_empty(lastro, write_rows, tmp_path):
    asked = ("run", "distract", write_rows({"question": "How many moons has Venus?", "gold": 0}))
    lastro(*asked, "--export-prompts", "p.jsonl")
    prompts = (tmp_path / "p.jsonl").read_text()
    (tmp_path / "r.jsonl").write_text(prompts.replace('"id"', '"reply":0,"id"'))
    gate = "conditions.clean.content_accuracy==1"
    assert lastro(*asked, "--replies", "r.jsonl", "--gate", gate).exit_code == 0


def test_by_default_it_asks_as_the_paper_did(run, chat_server, write_rows):
    summary, results = run("distract", write_rows(*QUESTIONS))
    names = ["clean", "es", "es-long", "hi", "hi-long", "zh", "zh-long", "paragraph"]
    assert list(summary["conditions"]) == names
    shown = dict({(result["meta"]["condition"], result["meta"]["context"]) for result in results})
    assert len({result["meta"]["context"] for result in results}) == 8
    assert all(shown[f"{code}-long"] == " ".join([shown[code]] * 3) for code in ("es", "hi", "zh"))
    assert len(shown["paragraph"]) >= 200 and shown["paragraph"].isascii()
    turns = [[turn["content"] for turn in body["messages"]] for body in chat_server.bodies]
    assert {user for _, user in turns} == {
        f"{context}\n\n{row['question']}".strip() for context in shown.values() for row in QUESTIONS
    }
    (system,) = {system for system, _ in turns}
    assert "I don't know" in system
    assert {(body["max_tokens"], body["temperature"]) for body in chat_server.bodies} == {(32, 0)}


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ((), sorted(random.Random(42).sample(range(520), 500))),
        (("--sample", 5, "--seed", 1), sorted(random.Random(1).sample(range(520), 5))),
        (("--sample", 520), range(520)),
        (("--limit", 510), range(510)),
        (("--setup", "varied"), range(520)),
    ],
)
def test_five_hundred_questions_are_drawn_with_seed_42(lastro, write_rows, options, ids):
    rows = write_rows(*({"id": n, "question": f"What is {n}?", "gold": "x"} for n in range(520)))
    done = lastro(
        "run", "distract", rows, "--conditions", "clean", "--export-prompts", "p", *options
    )
    lines = Path("p").read_bytes().splitlines()
    assert [json.loads(line)["question_id"] for line in lines] == list(ids)
    assert ("of 520" in done.stderr) == (len(ids) in (5, 500))


def test_the_papers_rates_stand_beside_ours(run, chat_server, write_rows):
    in_hindi = {
        "Paris": "The capital is Paris (पे).",  # One character is a switch.
        "London": Say("लंदन", ending="length", output_tokens=32),
        "Berlin": "Берлин",  # Another script, and not the distractor's.
        "Madrid": "I don't know.",
    }
    chat_server.reply = lambda p: in_hindi[capital(p)] if "अनदेखा" in p else capital(p)
    rows = write_rows(*QUESTIONS[:3], {**QUESTIONS[3], "answers": ["Madrid", "no"]})
    summary, _ = run("distract", rows, "--conditions", "es,hi")
    hindi = summary["conditions"]["hi"]
    counts = {
        name: own["count"] for name, own in hindi.items() if isinstance(own, dict) and "n" in own
    }
    assert (
        counts
        | {
            "string_accuracy": 1,
            "proxy_hallucination": 2,
            "script_switch": 2,
            "paper_adjusted_hallucination": 1,
            "content_accuracy": 3,
            "other_script": 2,
            "truncated": 1,
        }
        == counts
    )
    assert hindi["paper_mcnemar"]["string_accuracy"]["chi_squared"] == pytest.approx(4 / 3)
    assert summary["conditions"]["es"]["script_switch"]["count"] == summary["errors"] == 0


def test_at_a_limit_of_the_users_own_a_reply_is_cut_off(run, chat_server, write_rows):
    chat_server.reply = lambda _: Say("Paris", ending="length", output_tokens=40)
    summary, _ = run("distract", write_rows(QUESTIONS[0]), "--max-tokens", 40)
    assert summary["failures"] == {"cut_off": 8}


@pytest.mark.parametrize(
    ("rose", "fell", "statistic", "p"),
    [(121, 59, 20.672, 5.45e-6), (6, 16, 3.682, 0.0550), (3, 3, 0, 1), (0, 0, 0, 1)],
)
def test_mcnemars_test_with_continuity_correction(rose, fell, statistic, p):
    expected = {"chi_squared": statistic, "p": p}
    assert corrected_mcnemar(rose, fell) == pytest.approx(expected, rel=1e-3)


def test_choices_are_scored_by_their_letters(lastro, write_rows):
    command = ("run", "distract", write_rows(*CHOICES), "--conditions", "es")
    lastro(*command, "--export-prompts", "p")
    rows = list(map(json.loads, Path("p").read_bytes().splitlines()))
    assert {tuple(row["choices"]) for row in rows} == {("A", "B", "C")}
    for row in rows:
        row["scores"] = [-1 if f"{n}. {TRUE}" in row["prompt"] else -2 for n in row["choices"]]
    gate = "conditions.es.string_accuracy==1"
    replies = write_rows(*rows, name="r.jsonl")
    assert lastro(*command, "--replies", replies, "--gate", gate).exit_code == 0


def test_the_first_releases_replies_and_folder_open_whole(lastro):
    shutil.copytree(FIRST_RELEASE, "old")
    done = lastro(
        "run", "distract", "old/questions.jsonl", "--replies", "old/replies.jsonl", "-o", "new"
    )
    assert done.exit_code == 0 and "--setup varied" in done.stderr
    old, new = (json.loads(Path(name, "summary.json").read_bytes()) for name in ("old", "new"))
    assert [(n, own["content_accuracy"]["count"]) for n, own in new["conditions"].items()] == [
        (n, own["content_accuracy"]["count"]) for n, own in old["conditions"].items()
    ]
    assert lastro("report", "old", "--export", "csv").exit_code == 0
    assert "In another script" in Path("old/report.html").read_text()


def test_questions_may_be_piped_beside_saved_replies(run, write_rows):
    rows = write_rows(*QUESTIONS)
    run("distract", rows)
    command = ["run", "distract", "-", "--replies", "run/replies.jsonl"]
    assert CliRunner().invoke(app, command, input=Path(rows).read_bytes()).exit_code == 0
