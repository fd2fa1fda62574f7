"""Several models in one run. The servers are imitations on loopback, and the texts fictional."""

import json
from pathlib import Path

import pytest

from lastro import InputError
from lastro.experiments.endpoints import base_urls
from tests.chat_server import ChatServer, Say

MARGIN = "Gross margin was 41%."
ROWS = [
    {
        "question": f"What was the revenue of shop {name}?",
        "gold": "$52 million",
        "context": f"Revenue was $52 million. {MARGIN}",
    }
    for name in "ABCDEFGH"
]


@pytest.mark.parametrize(
    ("specs", "urls", "paired"),
    [
        ("openai:a openai:b", "", [None, None]),
        ("openai:a openai:b", "U", ["U", "U"]),
        ("openai:a hf:x OpenAI:b", "U V", ["U", None, "V"]),
        ("anthropic:a openai:b", "default V", [None, "V"]),
        ("anthropic:a openai:b", "U", None),
        ("openai:a openai:b openai:c", "U V", None),
        ("openai:a", "U V", None),
    ],
)
def test_each_model_takes_its_own_address(specs, urls, paired):
    if paired is None:
        with pytest.raises(InputError, match="one for each"):
            base_urls(specs.split(), urls.split())
    else:
        assert base_urls(specs.split(), urls.split()) == paired


@pytest.fixture
def other_server():
    with ChatServer() as server:
        yield server
        server.shutdown()


def test_each_system_leads_with_its_figures_and_is_tested_against_the_first(
    lastro, chat_server, other_server, write_rows
):
    def careful(prompt):
        cited = [{"claim": "It was $52 million.", "citation": "Revenue was $52 million."}]
        return Say(json.dumps({"claims": cited * ("$52" in prompt)}), more={"model": "m-0401"})

    careless = json.dumps({"claims": [{"claim": "It was $9 million.", "citation": MARGIN}]})
    chat_server.reply, other_server.reply = careful, lambda _: careless
    models = [("--model", "openai:m", "--base-url", own.url) for own in (chat_server, other_server)]
    done = lastro("run", "withhold", write_rows(*ROWS), *models[0], *models[1], "-o", "run")
    assert (done.exit_code, len(chat_server.prompts), len(other_server.prompts)) == (0, 16, 16)
    systems = json.loads(Path("run/summary.json").read_bytes())["systems"]
    (name, first), (_, second) = systems.items()
    assert name == f"openai:m@127.0.0.1:{chat_server.server_port}/v1"
    assert (first["model_versions"], second["model_versions"]) == (["m-0401"], [])
    changes = [second[f"{own}_against_first"] for own in ("hallucination", "citation_precision")]
    assert [(own["value"], own["p"]) for own in changes] == [
        (1, pytest.approx(2**-7)),
        (-1, pytest.approx(2**-7)),
    ]
    for shown in (done.stdout, Path("run/report.html").read_text()):
        assert f"{name}, 0 of 8;" in shown and ", 8 of 8." in shown and "m-0401" in shown
        assert "8 of 16" not in shown
    again = lastro("run", "withhold", write_rows(*ROWS), "--replies", "run/replies.jsonl")
    assert "m-0401" in again.stdout


def test_two_versions_behind_one_name_are_told(lastro, chat_server, write_rows):
    chat_server.reply = lambda prompt: Say("[]", more={"model": f"m-{'shop A' in prompt}"})
    server = ("--model", "openai:m", "--base-url", chat_server.url)
    assert "More than one version" in lastro("run", "cite", write_rows(*ROWS), *server).stdout
