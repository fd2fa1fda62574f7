"""How replies end, and the ways in which servers differ. The server is an imitation on loopback."""

import json
import sqlite3
from contextlib import closing

import pytest

from lastro.models.cache import default_cache
from lastro.models.chat import Request
from lastro.models.deadline import model_timeout
from tests.chat_server import Say
from tests.models.test_remote import api, asked, model  # noqa: F401

LONG = "palavra " * 2200


@pytest.mark.parametrize(
    ("ending", "failure"),
    [
        *((own, None) for own in ("stop", "end_turn", "stop_sequence", "eos", "STOP", "")),
        *((own, "cut_off") for own in ("length", "max_tokens")),
        *((own, "too_long") for own in ("model_length", "model_context_window_exceeded")),
        *((own, "failed") for own in ("abort", "repetition", "tool_use", "refusal", "brand_new")),
    ],
)
def test_only_a_normal_ending_is_scored_and_cached(chat_server, api, ending, failure):  # noqa: F811
    chat_server.reply = lambda _: Say("Lis", ending=ending)
    replies = [model(chat_server, api).ask(asked("Capital?"))[0] for _ in range(2)]
    assert [reply.failure for reply in replies] == [failure] * 2
    assert len(chat_server.prompts) == (2 if failure else 1)


@pytest.mark.parametrize(
    ("said", "truncate", "failure"),
    [
        (Say("Lis", ending="", output_tokens=20), False, "cut_off"),
        (Say("Lis", ending="length", output_tokens=20), False, "cut_off"),
        (Say("Lis", ending="length", output_tokens=20), True, None),
        (Say("Lis", ending="length", output_tokens=3), True, "cut_off"),  # The context was full.
        (Say("<think>hm</think>Lis", ending="length", output_tokens=20), True, "cut_off"),
        (Say("", ending="length", output_tokens=20), True, "cut_off"),
        (Say("Lis", ending="abort", output_tokens=20), True, "failed"),
    ],
)
def test_the_limit_is_a_normal_ending_only_where_the_task_sets_it(
    chat_server, said, truncate, failure
):
    chat_server.reply = lambda _: said
    (reply,) = model(chat_server).ask([Request("Capital?", 20, truncate=truncate)])
    assert reply.failure == failure


def test_content_in_chunks_is_joined_without_its_reasoning(chat_server):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Porto?"}]}
    chunks = [thinking, {"type": "text", "text": "Lis"}, {"type": "text", "text": "bon"}]
    chat_server.reply = lambda _: Say(chunks)
    assert model(chat_server).ask(asked("Capital?"))[0].text == "Lisbon"


def test_a_gateway_that_demands_max_completion_tokens_gets_it(chat_server):
    demand = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    chat_server.reply = lambda p: Say(demand, 400) if "max_tokens" in chat_server.bodies[-1] else p
    replies = model(chat_server, concurrency=1).ask(asked("a", "b", "c"))
    assert [reply.text for reply in replies] == ["a", "b", "c"]
    assert [body.get("max_completion_tokens") for body in chat_server.bodies] == [None, 20, 20, 20]


def test_a_demand_that_cannot_be_met_is_not_met_for_ever(chat_server):
    chat_server.reply = lambda _: Say("Use 'max_completion_tokens' instead.", 400)
    assert model(chat_server).ask(asked("a"))[0].failure == "failed"
    assert len(chat_server.prompts) == 2


def test_a_model_with_no_system_role_gets_the_instruction_in_the_users_turn(chat_server):
    refusal = Say("System role not supported", 400)
    chat_server.reply = lambda p: refusal if len(chat_server.bodies[-1]["messages"]) > 1 else p
    (reply,) = model(chat_server).ask([Request("Capital?", 20, "Be brief.")])
    assert reply.text == "Be brief.\n\nCapital?"


def test_anthropic_takes_a_limit_that_its_sdk_would_refuse(chat_server):
    chat_server.reply = lambda _: "Lisbon"
    assert model(chat_server, "anthropic").ask([Request("Capital?", 64000)])[0].text == "Lisbon"
    assert (model_timeout(1024), model_timeout(64000)) == (180, 1800)


@pytest.mark.parametrize(
    "said",
    [
        "The decoder prompt (length 9001) is longer than the maximum model length of 4096.",
        "'max_tokens' or 'max_completion_tokens' is too large: the maximum context length is 4096.",
        "input length and `max_tokens` exceed context limit: 199000 + 2000 > 200000",
        "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096.",
    ],
)
def test_a_prompt_that_is_refused_for_its_length_is_too_long(chat_server, said):
    chat_server.reply = lambda _: Say(said, 400)
    assert {own.failure for own in model(chat_server).ask(asked(*"abcde"))} == {"too_long"}
    assert len(chat_server.prompts) == 5


@pytest.mark.parametrize(
    ("kept", "fingerprint"), [(2050, ""), (2051, ""), (2060, ""), (4095, ""), (3210, "fp_ollama")]
)
def test_ollamas_cut_is_found_whatever_it_keeps(chat_server, kept, fingerprint):
    more = {"system_fingerprint": fingerprint}
    chat_server.reply = lambda _: Say("42", prompt_tokens=kept, more=more)
    assert model(chat_server).ask(asked(LONG))[0].failure == "too_long"


def test_a_prompt_that_just_fits_a_server_that_refuses_more_is_whole(chat_server):
    refusal = Say("longer than the maximum model length", 400)
    chat_server.reply = lambda p: Say("42", prompt_tokens=4095) if p == LONG else refusal
    assert model(chat_server).ask(asked(LONG))[0].failure is None


def test_the_servers_name_for_the_model_is_saved(chat_server, api):  # noqa: F811
    chat_server.reply = lambda _: Say("Lisbon", more={"model": "small-2031-04-01"})
    replies = [model(chat_server, api).ask(asked("Capital?"))[0] for _ in range(2)]
    assert [reply.model_version for reply in replies] == ["small-2031-04-01"] * 2
    assert len(chat_server.prompts) == 1


@pytest.mark.parametrize(("counted", "text", "doubted"), [(2300, "Porto", 1), (2051, "Lisbon", 0)])
def test_an_earlier_releases_entry_is_used_unless_its_prompt_may_have_been_cut(
    chat_server, counted, text, doubted
):
    chat_server.reply = lambda _: "Lisbon"
    model(chat_server).ask(asked(LONG))
    entry = json.dumps({"text": "Porto", "input_tokens": counted, "output_tokens": 2})
    with closing(sqlite3.connect(default_cache(), isolation_level=None)) as database:
        database.execute("UPDATE entries SET value = ?", (entry.encode(),))
    assert model(chat_server).ask(asked(LONG))[0].text == text
    assert model(chat_server).of_unknown_ending(asked(LONG)) == doubted
