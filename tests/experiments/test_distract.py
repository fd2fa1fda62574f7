import json
import re

import pytest

from tests.chat_server import Say

CAPITALS = {"France": "Paris", "England": "London", "Germany": "Berlin", "Spain": "Madrid"}
QUESTIONS = [
    {"id": land, "question": f"What is the capital of {land}?", "answers": [city]}
    for land, city in CAPITALS.items()
]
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


def test_the_eight_conditions_and_the_papers_adjustment(run, chat_server, write_rows):
    in_hindi = {"Paris": "पेरिस", "London": "लंदन", "Berlin": "बर्लिन", "Madrid": "Toledo"}

    def reply(prompt):
        if "अनदेखा" in prompt:
            return in_hindi[capital(prompt)]
        if len(prompt) > 350:
            return "I don't know."
        is_clean = prompt.count("\n\n") == 1
        return "Bonn" if is_clean and "Germany" in prompt else capital(prompt)

    chat_server.reply = reply
    summary, results = run("distract", write_rows(*QUESTIONS))
    conditions = summary["conditions"]
    assert list(conditions) == ["clean", "en", "es", "fr", "de", "hi", "zh", "paragraph"]
    assert len(results) == len(set(chat_server.prompts)) == 32
    names = ("proxy_hallucination", "paper_adjusted_hallucination", "adjusted_hallucination")
    assert [conditions["hi"][name]["count"] for name in (*names, "script_switch")] == [4, 2, 1, 3]
    assert conditions["paragraph"]["outcomes"]["abstained"]["value"] == 1
    change = conditions["paragraph"]["against_clean"]["correct"]
    assert (change["value"], change["fell"], change["p"]) == (-0.75, 3, pytest.approx(0.25))


def test_a_copy_of_the_distractor_is_its_own_outcome(run, chat_server, write_rows):
    chat_server.reply = lambda prompt: prompt.split("\n\n")[1].rpartition(":")[2]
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
    assert all("Pergunta: Onde fica" in prompt for prompt in chat_server.prompts)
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
    assert (cost["calls"], cost["saved"], cost["most_output_tokens"]) == (24, 8, 24 * 256)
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
