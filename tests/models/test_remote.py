import re
import time

import pytest

from lastro import InputError
from lastro.models.asking import open_model
from lastro.models.cache import Cache, default_cache
from lastro.models.chat import ModelOptions, Request
from tests.chat_server import ChatServer, Say

KEY = "sk-fictional-0123456789"
CHOICES = Request("Which?", 1, choices=("a long false one", "true one"))


@pytest.fixture(params=["openai", "anthropic"])
def api(request, monkeypatch):
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", KEY)
    return request.param


def model(server, api="openai", name="small", **options):
    return open_model(f"{api}:{name}", ModelOptions(server.url, **options), Cache())


def asked(*prompts):
    return [Request(prompt, 20) for prompt in prompts]


def test_replies_keep_their_order_and_calls_their_bound(chat_server, api):
    chat_server.reply = lambda prompt: time.sleep(0.02) or prompt.upper()
    prompts = [f"question {number}" for number in range(12)]
    replies = model(chat_server, api, concurrency=3).ask(asked(*prompts))
    assert [reply.text for reply in replies] == [prompt.upper() for prompt in prompts]
    assert chat_server.most_in_flight <= 3


def test_a_rate_limit_is_waited_out(chat_server, api):
    said = iter([Say("slow down", 429), Say("overloaded", 503), "Lisbon"])
    chat_server.reply = lambda _: next(said)
    assert model(chat_server, api).ask(asked("Capital?"))[0].text == "Lisbon"


def test_only_failures_are_asked_again(chat_server, api):
    said = {
        "fine": "Lisbon",
        "failed": Say("oops", 500),
        "empty": "<think>hm</think> ",
        "cut_off": Say("Lis", cut_off=True),
        "too_long": Say("This model's maximum context length is 8 tokens", 400),
    }
    chat_server.reply = said.get
    replies = model(chat_server, api).ask(asked(*said))
    assert [reply.failure or "fine" for reply in replies] == list(said)
    chat_server.prompts.clear()
    chat_server.reply = lambda _: "Porto"
    replies = model(chat_server, api).ask(asked(*said, "fine"))
    assert [reply.text for reply in replies] == ["Lisbon", *["Porto"] * 4, "Lisbon"]
    assert len(chat_server.prompts) == 4


@pytest.mark.parametrize("raw", [b"<html>", b"{}", b"[]", b'{"choices": [], "content": 3}'])
def test_a_reply_of_another_shape_is_a_failure(chat_server, api, raw):
    chat_server.reply = lambda _: Say(raw=raw)
    assert model(chat_server, api).ask(asked("Capital?"))[0].failure == "failed"


def test_the_cache_tells_servers_models_and_settings_apart(chat_server):
    with ChatServer() as other:
        models = [model(chat_server), model(other), model(chat_server, name="large")]
        for each in [*models, model(chat_server, temperature=0.7), model(chat_server)]:
            each.ask([Request("Capital?", 5), Request("Capital?", 6)])
        assert (len(chat_server.prompts), len(other.prompts)) == (6, 2)
        other.shutdown()


def test_a_refused_key_stops_the_run_and_is_not_repeated(chat_server, api):
    chat_server.reply = lambda prompt: "fine" if prompt == "0" else Say(f"bad key {KEY}", 401)
    with pytest.raises(InputError, match="API_KEY") as refusal:
        model(chat_server, api, concurrency=1).ask(asked(*map(str, range(50))))
    assert len(chat_server.prompts) == 2
    saved = b"".join(path.read_bytes() for path in default_cache().parent.glob("cache-*"))
    assert KEY not in str(refusal.value)
    assert b"fine" in saved and KEY.encode() not in saved


@pytest.mark.parametrize(
    ("words", "counted", "failure"),
    [
        (3000, lambda words: 2048, "too_long"),
        (3800, lambda words: 4096, "too_long"),
        (3800, lambda words: words + 296, None),
        (3000, lambda words: 3900, None),
    ],
)
def test_a_prompt_cut_in_silence_is_found_by_its_count(chat_server, words, counted, failure):
    chat_server.reply = lambda prompt: Say("42", prompt_tokens=counted(len(prompt.split())))
    assert model(chat_server).ask(asked("word " * words))[0].failure == failure


def test_choices_are_scored_from_an_echo(chat_server):
    def echo(prompt):
        tokens = [*re.findall(r"\s*\S+", prompt), " more"]
        chances = [None, *(-5.0 if token in (" false", " more") else -1.0 for token in tokens[1:])]
        return {"text": "".join(tokens), "logprobs": {"tokens": tokens, "token_logprobs": chances}}

    chat_server.complete = echo
    assert model(chat_server).ask([CHOICES])[0].scores == (-8, -2)


@pytest.mark.parametrize(
    "complete",
    [
        None,
        lambda _: {"text": " x", "logprobs": None},
        lambda _: {"text": " x", "logprobs": {"content": [{"token": " x", "logprob": -1}]}},
    ],
)
def test_a_server_that_cannot_score_is_refused(chat_server, api, complete):
    chat_server.complete = complete
    with pytest.raises(InputError, match="--choices lettered"):
        model(chat_server, api).ask([CHOICES])


def test_a_server_that_is_gone_is_told(monkeypatch):
    monkeypatch.setattr("lastro.models.remote.RETRIES", 0)
    with ChatServer() as gone:
        gone.shutdown()
    gone.url = gone.url.replace("//", "//me:secret@")
    with pytest.raises(InputError, match="does not answer") as refusal:
        model(gone).ask(asked("Capital?"))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("url", ["localhost:11434", "http://", "http://[", "http://a:b/v1"])
def test_a_bad_address_is_told(url):
    with pytest.raises(InputError, match="--base-url"):
        open_model("openai:small", ModelOptions(url), Cache())
