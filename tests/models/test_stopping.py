"""What is retried, what stops the calls, and what is kept."""

import json
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import InputError
from lastro.models.asking import open_model
from lastro.models.cache import Cache
from lastro.models.chat import ModelOptions, Request
from lastro.models.rejections import read_rejection
from tests.chat_server import Say

PROMPTS = [Request(f"question {number}", 20) for number in range(40)]


@pytest.fixture(params=["openai", "anthropic"])
def model(request, chat_server):
    return lambda **options: open_model(
        f"{request.param}:small", ModelOptions(chat_server.url, **options), Cache()
    )


@pytest.fixture
def ended():
    event = Event()
    yield event
    event.set()


def error(message, **more):
    return {"error": {"message": message, **more}}


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (429, error("Check your plan.", type="insufficient_quota"), "quota"),
        (429, error("Limit reached on requests per day"), "quota"),
        (400, error("Your credit balance is too low."), "quota"),
        (402, "pay", "quota"),
        (200, error("Add funds.", code=402), "quota"),
        (429, error("You exceeded your current quota. Please retry in 21.5s."), "passing"),
        (429, error("Rate limit reached; see the billing page"), "passing"),
        (200, {"type": "error", "error": {"type": "overloaded_error"}}, "passing"),
        (200, {"choices": [error("upstream", code=502)]}, "passing"),
        (400, [error("API key not valid.")], "denied"),
        (200, error("No.", type="authentication_error"), "denied"),
        (400, error("No.", code="model_not_found"), "not_found"),
        (200, {"error": "model 'small' not found"}, "not_found"),
        (200, {"object": "error", "message": "maximum context length is 8"}, "too_long"),
        (400, error("bad input: a credit balance of 5 barrels per day"), "other"),
        (200, {"error": "odd"}, "other"),
        (200, {"error": None, "choices": [{"message": {"content": "insufficient quota"}}]}, None),
    ],
)
def test_the_cause_of_an_error(status, body, cause):
    refusal = read_rejection(status, {}, json.dumps(body))
    assert (refusal and refusal.cause) == cause


NAMES = st.sampled_from(["error", "message", "code", "type", "status", "choices", "object"])
BODIES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5) | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from([200, 400, 503]), st.text(max_size=4), BODIES)
def test_any_body_is_read(status, wait, body):
    refusal = read_rejection(status, {"retry-after": wait}, json.dumps(body))
    assert refusal.cause if refusal else status == 200


@pytest.mark.parametrize("status", [200, 429])
def test_a_spent_quota_stops_the_calls_and_keeps_the_replies(model, chat_server, status):
    spent = Say(status=status, raw=json.dumps(error("Pay up", code="insufficient_quota")).encode())
    chat_server.reply = lambda _: "fine" if len(chat_server.prompts) <= 5 else spent
    replies = model(concurrency=1).ask(PROMPTS)
    assert len(chat_server.prompts) == 6
    assert [reply.text for reply in replies[:5]] == ["fine"] * 5
    assert all("has run out" in reply.detail and "Pay up" in reply.detail for reply in replies[5:])
    assert model().unanswered(PROMPTS) == PROMPTS[5:]


@pytest.mark.parametrize(("code", "told"), [(401, "API_KEY"), (404, "has no model")])
def test_an_error_sent_with_status_200_is_that_error(model, chat_server, code, told):
    chat_server.reply = lambda _: Say(raw=json.dumps(error("No", code=code)).encode())
    with pytest.raises(InputError, match=told):
        model().ask(PROMPTS)
    assert len(chat_server.prompts) <= 4


@pytest.mark.parametrize(
    ("said", "most"),
    [
        (Say("busy", 503), 20),
        (Say("busy", 400), 4),
        (Say("busy", 429, headers={"Retry-After": "7200"}), 4),
        (Say(raw=b"<html>"), 4),
    ],
)
def test_a_server_that_keeps_refusing_is_left_alone(model, chat_server, said, most):
    chat_server.reply = lambda _: said
    replies = model(concurrency=1).ask(PROMPTS)
    assert len(chat_server.prompts) == most
    assert {reply.failure for reply in replies} == {"failed"} and "in a row" in replies[-1].detail


def test_prompts_that_always_fail_do_not_keep_the_rest_from_being_asked(model, chat_server):
    poison = {request.prompt for request in PROMPTS[:10]}
    chat_server.reply = lambda prompt: Say("filtered", 400) if prompt in poison else "fine"
    assert [reply.text for reply in model().ask(PROMPTS)] == [""] * 10 + ["fine"] * 30


@pytest.mark.parametrize("trickles", [False, True])
def test_a_hung_server_is_waited_for_once(model, chat_server, ended, trickles):
    chat_server.reply = lambda _: Say(trickle=ended) if trickles else ended.wait(60) and "late"
    replies = model(timeout=0.3, lang="pt").ask(PROMPTS)
    assert len(chat_server.prompts) <= 4
    assert all("sem resposta em 0.3 s" in reply.detail for reply in replies)


def test_a_model_that_lives_on_tries_its_server_again(model, chat_server, monkeypatch):
    monkeypatch.setattr("lastro.models.breaker._SECONDS_STOPPED", 0)
    lasting = model()
    chat_server.reply = lambda _: Say("pay", 402)
    assert lasting.ask(PROMPTS[:1])[0].failure
    chat_server.reply = lambda _: "fine"
    assert lasting.ask(PROMPTS[:1])[0].text == "fine"
