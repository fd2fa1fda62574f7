import os
import sqlite3
from contextlib import closing

import pytest

from lastro import InputError
from lastro.models.asking import open_model
from lastro.models.cache import Cache, default_cache
from lastro.models.chat import ModelOptions, Request
from tests.chat_server import Say

posix = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def ask(server, api="openai", cache=None):
    model = open_model(f"{api}:small", ModelOptions(server.url), Cache(cache))
    return model.ask([Request("Capital?", 5)])[0]


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


@posix
def test_a_new_cache_is_private(tmp_path):
    cache = Cache(tmp_path / "own/c")
    cache.put("key", "value")
    assert modes(tmp_path / "own") == {"c": 0o600, "c-wal": 0o600, "c-shm": 0o600}
    assert modes(tmp_path) == {"own": 0o700}


@posix
def test_one_that_is_open_to_all_is_closed_by_reading_it(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "c")
    with closing(sqlite3.connect(tmp_path / "c", isolation_level=None)) as earlier:
        earlier.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA user_version = 1;"
            "CREATE TABLE entries (key TEXT PRIMARY KEY, value BLOB NOT NULL);"
            "INSERT INTO entries VALUES ('key', '7')"
        )
        assert modes(tmp_path)["c-wal"] == 0o644
        assert Cache(tmp_path / "link").get("key", int) == 7
        assert modes(tmp_path) == dict.fromkeys(["link", "c", "c-wal", "c-shm"], 0o600)


@posix
def test_a_file_that_is_no_cache_keeps_its_mode(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 20)
    with pytest.raises(InputError, match="--cache"):
        Cache(tmp_path / "notes").prepare()
    assert modes(tmp_path) == {"notes": 0o666}


def test_nothing_is_paid_for_that_could_not_be_saved(chat_server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="--cache"):
        ask(chat_server, cache=tmp_path / "file/cache")
    assert not chat_server.prompts


@pytest.mark.parametrize("api", ["openai", "anthropic"])
@pytest.mark.parametrize(
    ("sent", "count"),
    [(12.7, 13), ("12", 12), ("many", None), (-1, None), (1e300, None), ([1], None), (True, None)],
)
def test_an_odd_token_count_costs_no_reply(chat_server, api, sent, count):
    chat_server.reply = lambda _: Say("Lisbon", prompt_tokens=sent)
    first, again = ask(chat_server, api), ask(chat_server, api)
    assert (first.text, first.input_tokens, len(chat_server.prompts)) == ("Lisbon", count, 1)
    assert again == first


@pytest.mark.parametrize(
    ("stored", "text"),
    [(b'{"text":"Porto","input_tokens":12.5}', "Porto"), (b'{"te', "Lisbon"), (7, "Lisbon")],
)
def test_a_stored_fraction_is_read_and_a_damaged_entry_asked_again(chat_server, stored, text):
    chat_server.reply = lambda _: "Lisbon"
    ask(chat_server)
    with closing(sqlite3.connect(default_cache(), isolation_level=None)) as database:
        database.execute("UPDATE entries SET value = ?", (stored,))
    assert ask(chat_server).text == text
