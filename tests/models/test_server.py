"""Where credentials may go. Other machines are played by a transport in this process."""

import logging
from base64 import b64encode
from functools import partialmethod

import httpx2
import pytest

from lastro import InputError
from lastro.models.asking import open_model
from lastro.models.cache import Cache
from lastro.models.chat import ModelOptions, Request
from lastro.models.server import Server, is_loopback
from tests.chat_server import ChatServer, Say

KEY = "sk-fictional-0123456789"
BOTH_SHAPES = {
    "choices": [{"message": {"content": "Lisbon"}}],
    "content": [{"type": "text", "text": "Lisbon"}],
}


@pytest.fixture(params=["openai", "anthropic"])
def ask(request, monkeypatch):
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", KEY)

    def ask(url):
        model = open_model(f"{request.param}:small", ModelOptions(url), Cache())
        return model.ask([Request("Capital?", 5)])[0]

    return ask


@pytest.fixture
def elsewhere(monkeypatch):
    """The requests that would have left the process. Its `response` answers them."""

    class Sent(list):
        response = httpx2.Response(200, json=BOTH_SHAPES)

    sent = Sent()
    transport = httpx2.MockTransport(lambda request: sent.append(request) or sent.response)
    in_process = partialmethod(Server.http_client, transport=transport, trust_env=False)
    monkeypatch.setattr(Server, "http_client", in_process)
    return sent


@pytest.fixture
def other_server():
    with ChatServer() as server:
        yield server
        server.shutdown()


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.8.9.1", "::1", "::ffff:127.0.0.1"])
def test_loopback(host):
    assert is_loopback(host)


@pytest.mark.parametrize(
    "host",
    ["localhost.example", "127.0.0.1.example", "a.localhost", "192.0.2.1", "0.0.0.0", "::", "gpu"],
)
def test_not_loopback(host):
    assert not is_loopback(host)


@pytest.mark.parametrize(
    ("url", "sent"),
    [
        ("https://models.example/v1", True),
        ("http://LOCALHOST:8000/v1", True),
        ("http://[::1]:8000/v1", True),
        ("http://models.example/v1", False),
        ("HTTP://192.0.2.1/localhost", False),
    ],
)
def test_a_key_goes_over_plain_http_only_to_loopback(ask, elsewhere, url, sent):
    assert ask(url).text == "Lisbon"
    assert (KEY.encode() in b"".join(value for _, value in elsewhere[0].headers.raw)) == sent


def test_nor_does_one_that_the_sdk_finds_itself(ask, elsewhere, monkeypatch):
    for prefix in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{prefix}_BASE_URL", "http://models.example/v1")
        monkeypatch.setenv(f"{prefix}_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}")
    assert ask(None).text == "Lisbon"
    assert KEY not in str(elsewhere[0].headers.raw)


def test_a_server_that_wants_the_key_is_told_why_it_got_none(ask, elsewhere):
    elsewhere.response = httpx2.Response(401, json={"error": "who are you?"})
    with pytest.raises(InputError, match=r"API_KEY was not sent.*https"):
        ask("http://models.example/v1")


@pytest.mark.parametrize(
    "url",
    [
        "http://me:hunter2@models.example/v1",
        "http://localhost:hunter2@models.example/v1",
        "http://models.example/v1?key=hunter2",
        "https://hunter2/x@models.example/v1",
        "https://hunter2:80?x@models.example",
        "https://hunter2#x@models.example/v1",
        "https://me:hunter2@models.example:port/v1",
    ],
)
def test_an_address_that_would_expose_its_credentials_is_refused(ask, elsewhere, url):
    with pytest.raises(InputError, match="--base-url") as refusal:
        ask(url)
    assert not elsewhere and "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("target", ["http://models.example/v1", "https://other.example/v1"])
def test_a_redirect_to_another_server_is_not_followed(ask, elsewhere, target):
    elsewhere.response = httpx2.Response(307, headers={"Location": f"{target}?key=hunter2"})
    with pytest.raises(InputError, match="redirects") as refusal:
        ask("https://models.example/v1?key=hunter2")
    assert len(elsewhere) == 1 and "hunter2" not in str(refusal.value)


def test_a_redirect_within_the_server_is(ask, chat_server):
    def reply(_):
        moved = Say(status=307, headers={"Location": f"/moved{chat_server.paths[0]}"})
        return "Lisbon" if "moved" in chat_server.paths[-1] else moved

    chat_server.reply = reply
    assert ask(chat_server.url).text == "Lisbon"


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_plain_http_to_loopback_passes_no_proxy(
    ask, chat_server, other_server, monkeypatch, variable
):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, other_server.url.removesuffix("/v1"))
    ask(chat_server.url)
    assert (len(chat_server.prompts), other_server.prompts) == (1, [])


def test_credentials_reach_the_server_and_no_message_or_log(ask, chat_server, caplog):
    caplog.set_level(logging.DEBUG)
    login = b64encode(b"tok3n:p@ss/w0rd").decode()
    echo = f"tok3n p@ss/w0rd p%40ss%2Fw0rd {login} s3cr+t s3cr%2Bt {KEY}"
    chat_server.reply = lambda _: Say(f"error 401 of {echo}", 400)
    reply = ask(chat_server.url.replace("//", "//tok3n:p%40ss%2Fw0rd@") + "?v=1&sig=s3cr%2Bt")
    assert chat_server.headers[0]["Authorization"] == f"Basic {login}"
    assert chat_server.paths[0].endswith(("/messages?v=1&sig=s3cr%2Bt", "ions?v=1&sig=s3cr%2Bt"))
    assert "error 401 of" in reply.detail and "HTTP Request" in caplog.text
    assert [own for own in echo.split() if own in reply.detail + caplog.text] == []


def test_a_reply_loses_a_key_that_it_repeats_and_keeps_its_words(ask, chat_server):
    chat_server.reply = lambda _: f"Lisbon, {KEY}"
    assert ask(chat_server.url.replace("//", "//Lisbon@")).text == "Lisbon, …"
