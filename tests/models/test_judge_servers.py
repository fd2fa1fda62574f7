"""A chat judge whose server hangs, or refuses a temperature. The texts are fictional."""

import json
import pickle
from threading import Event

import pytest

import lastro
from lastro._grading_api import translation_judge
from lastro.models.asking import open_model
from lastro.models.cache import Cache
from lastro.models.chat import ModelOptions, Request
from lastro.models.deadline import judge_timeout
from tests.chat_server import Say

PLANT = "We opened a plant in Leeds."
BACKED = json.dumps({"verdict": "supported", "evidence": PLANT})
REFUSAL = "Unsupported value: 'temperature' does not support 0 with this model."


@pytest.fixture(params=["openai", "anthropic"])
def judge(request, chat_server):
    return {"judge": f"{request.param}:fake", "base_url": chat_server.url}


@pytest.fixture
def hang(monkeypatch):
    """Waits until the test has ended."""
    monkeypatch.setenv("LASTRO_JUDGE_TIMEOUT", "1")
    ended = Event()
    yield lambda: ended.wait(60) and BACKED
    ended.set()


def claims(count):
    towns = (f"Leeds{'x' * n}" for n in range(count))
    return [{"claim": f"A factory was opened in {town}.", "context": PLANT} for town in towns]


def test_a_call_that_hangs_fails_and_the_others_stand(chat_server, judge, hang):
    chat_server.reply = lambda prompt: hang() if "Leedsx" in prompt else BACKED
    answered, hung = lastro.check_many(claims(2), **judge)
    assert (answered.meaning, hung.meaning, hung.verdict) == ("backed", "failed", "unverified")
    assert "no reply in 1 s" in hung.error
    chat_server.reply = lambda _: BACKED
    assert [r.meaning for r in lastro.check_many(claims(2), **judge)] == ["backed"] * 2


def test_a_silent_server_is_not_waited_for_at_each_claim(chat_server, judge, hang):
    chat_server.reply = lambda _: hang()
    assert {result.meaning for result in lastro.check_many(claims(30), **judge)} == {"failed"}
    assert len(chat_server.prompts) <= 4


def test_nor_at_each_graded_answer(chat_server, hang):
    chat_server.reply = lambda _: hang()
    rows = [{"answer": "красное яблоко", "gold": "a red apple"}] * 10
    results = lastro.grade_many(rows, judge="openai:fake", base_url=chat_server.url)
    assert all("timeout" in result.error for result in results)
    assert len(chat_server.prompts) == 3


def test_an_open_judge_travels_to_another_process(judge):
    opened = translation_judge(judge["judge"], judge["base_url"])
    assert pickle.loads(pickle.dumps(opened)).name == judge["judge"]


def test_there_is_a_timeout_unasked(monkeypatch):
    monkeypatch.delenv("LASTRO_JUDGE_TIMEOUT", raising=False)
    assert judge_timeout() == 90


@pytest.mark.parametrize("written", ["soon", "0", "-1", "nan", "inf"])
def test_a_bad_timeout_is_explained(monkeypatch, judge, written):
    monkeypatch.setenv("LASTRO_JUDGE_TIMEOUT", written)
    with pytest.raises(lastro.InputError, match="number of seconds"):
        lastro.Checker(**judge)


def refuse_temperatures(server):
    """Bodies are told apart by their prompt, since calls overlap."""

    def reply(prompt):
        body = [b for b in server.bodies if b["messages"][-1]["content"] == prompt][-1]
        return Say(REFUSAL, 400) if "temperature" in body else BACKED

    server.reply = reply


def test_a_model_that_refuses_a_temperature_is_asked_without(chat_server, judge):
    refuse_temperatures(chat_server)
    assert {result.meaning for result in lastro.check_many(claims(12), **judge)} == {"backed"}
    assert sum("temperature" in body for body in chat_server.bodies) <= 4
    chat_server.prompts.clear()
    assert {result.meaning for result in lastro.check_many(claims(12), **judge)} == {"backed"}
    assert not chat_server.prompts


def test_a_complaint_that_outlasts_the_temperature_is_a_failure(chat_server, judge):
    chat_server.reply = lambda _: Say(REFUSAL, 400)
    (result,) = lastro.check_many(claims(1), **judge)
    assert (result.meaning, len(chat_server.prompts)) == ("failed", 2)


def test_an_experiment_keeps_the_temperature_that_it_was_given(chat_server):
    refuse_temperatures(chat_server)
    with pytest.raises(lastro.InputError, match="--temperature default"):
        open_model("openai:fake", ModelOptions(chat_server.url), Cache()).ask([Request("Hi", 5)])
