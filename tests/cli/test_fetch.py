"""`lastro fetch judge` and the default that it sets. The texts are fictional.

A hub on loopback serves a tiny model. The real models are linked from the hub's cache, which the
other tests fill too, so they are downloaded once.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
from threading import Event

import pytest
from typer.testing import CliRunner

import lastro
from lastro._grading_api import translation_judge
from lastro._home import chosen_judge, judge_record
from lastro.cli.app import app
from lastro.models import embeddings, hub, local_judge
from lastro.models.fetched import Pin, write_record
from tests.hub_server import HubServer

needs_models = pytest.mark.skipif(not hub.has_the_extra(), reason="needs the models extra")

FILES = {"config.json": b"{}", "model.safetensors": b"weights"}
TINY = Pin("fictional/tiny", "a" * 40, {name: len(content) for name, content in FILES.items()})
FETCH_TINY = f"""
from lastro.cli.app import main
from lastro.models.hub import PINS, Pin
PINS.clear()
PINS["{TINY.name}"] = {TINY!r}
main()
"""
CANCEL_TINY = """
from threading import Event
from lastro.library import fetch
cancel, told = Event(), []
def watch(now):
    told.append((now.received, now.size))
    if now.received > 2:
        cancel.set()
print(fetch(["judge"], progress=watch, cancel=cancel)[0].status, told[-1])
"""
PARAPHRASE = {"claim": "Prices were not increased.", "context": "We did not raise prices."}
TRANSLATION = {"answer": "красное яблоко", "gold": "a red apple"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LASTRO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def hub_server(tmp_path, monkeypatch):
    """For the commands that a test starts, it is the hub, and the proxy for any other host."""
    with HubServer() as server:
        server.files = dict(FILES)
        for name in ("HF_ENDPOINT", "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, server.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "127.0.0.1")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hf/hub"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.shutdown()


def start_fetch():
    command = [sys.executable, "-c", FETCH_TINY, "fetch", "judge"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def fetch():
    process = start_fetch()
    said = process.communicate()[0]
    assert "Traceback" not in said, said
    return process.returncode, said


@needs_models
def test_a_fetch_sets_the_default_and_a_second_asks_for_nothing(hub_server, tmp_path):
    assert chosen_judge(None) is None
    code, said = fetch()
    assert (code, "Fetching judge" in said, chosen_judge(None)) == (0, True, "local")
    assert {path.name: path.read_bytes() for path in TINY.folder.iterdir()} == FILES
    record = json.loads(judge_record().read_text())
    assert record == {"format_version": 1, "revisions": {TINY.name: TINY.revision}}
    assert not list(tmp_path.glob("hf/**/model.safetensors"))
    hub_server.requests.clear()
    assert (fetch()[0], hub_server.requests) == (0, [])


@needs_models
@pytest.mark.parametrize(("served", "told"), [(None, "403"), (b"a login page", "not of the size")])
def test_a_failed_fetch_sets_no_default_and_is_resumed(hub_server, served, told):
    hub_server.files["model.safetensors"] = served
    code, said = fetch()
    assert (code, chosen_judge(None)) == (2, None)
    assert told in said and "again to go on" in said
    hub_server.files, hub_server.downloads = FILES, []
    assert (fetch()[0], hub_server.downloads) == (0, ["model.safetensors"])


@needs_models
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_fetch_sets_no_default_and_is_resumed(hub_server, stop):
    reached, stopped = Event(), Event()
    hub_server.before_sending = lambda name: (
        name == "config.json" or reached.set() or stopped.wait()
    )
    process = start_fetch()
    assert reached.wait(60)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[0]
    stopped.set()
    assert chosen_judge(None) is None
    hub_server.downloads.clear()
    assert (fetch()[0], hub_server.downloads) == (0, ["model.safetensors"])
    assert {path.name for path in TINY.folder.iterdir()} == set(FILES)


@needs_models
def test_a_fetch_mends_a_cut_file_and_drops_an_old_revision(hub_server):
    fetch()
    (TINY.folder / "model.safetensors").write_bytes(b"wei")
    (old := TINY._replace(revision="b" * 40).folder).mkdir()
    assert (fetch()[0], TINY.missing(), old.exists()) == (0, [], False)


@needs_models
def test_a_fetch_tells_the_bytes_of_a_file_as_they_come_and_can_be_cancelled(hub_server):
    script = FETCH_TINY.replace("main()", CANCEL_TINY)
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (said.stdout, said.stderr, chosen_judge(None)) == ("cancelled (9, 9)\n", "", None)


def test_only_known_things_are_fetched(home):
    done = CliRunner().invoke(app, ["fetch", "judge", "farol", "--lang", "pt"])
    assert (done.exit_code, home.exists()) == (2, False)
    assert "“farol”" in done.output and "stf-sumulas, judge" in done.output


def test_a_fetch_needs_the_extra(monkeypatch, home):
    monkeypatch.setitem(sys.modules, "transformers", None)
    done = CliRunner().invoke(app, ["fetch", "judge"])
    assert (done.exit_code, home.exists()) == (2, False)
    assert "pip install '.[models]'" in done.output


@pytest.fixture
def tiny_judge(monkeypatch):
    """The tiny model, as a fetch leaves it."""
    monkeypatch.setitem(hub.PINS, TINY.name, TINY)
    monkeypatch.setattr("lastro.models.judges.PINS", {TINY.name: TINY})
    TINY.folder.mkdir(parents=True)
    for name, content in FILES.items():
        (TINY.folder / name).write_bytes(content)
    write_record([TINY])


def assert_refused(told):
    for work in (lastro.Checker, lambda: lastro.grade("a", "b")):
        with pytest.raises(lastro.InputError, match=f"{told}.*--judge none"):
            work()
    assert lastro.check(**PARAPHRASE, judge="none").meaning is None
    assert lastro.grade(**TRANSLATION, judge="None").outcome == "undecided"


@needs_models
@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda: (TINY.folder / "config.json").unlink(), "config.json is missing or damaged"),
        (lambda: (TINY.folder / "config.json").write_text("{"), "missing or damaged"),
        (lambda: judge_record().write_text("{"), "fetched.json is missing or damaged"),
        (lambda: judge_record().write_text('{"format_version": 2}'), "another version"),
        (lambda: write_record([TINY._replace(revision="b" * 40)]), "another version"),
    ],
)
def test_a_fetched_judge_that_is_broken_is_never_passed_over(tiny_judge, harm, told):
    harm()
    assert_refused(f"{told}.*lastro fetch judge")


def test_nor_is_one_that_this_environment_cannot_run(tiny_judge, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert_refused("lacks the models extra")


@needs_models
def test_files_that_do_not_load_are_explained(tiny_judge):
    with pytest.raises(lastro.InputError, match="Delete that folder"):
        hub.pretrained("AutoModel", TINY.name)


@needs_models
def test_a_worker_without_the_judge_downloads_nothing(tiny_judge, monkeypatch, tmp_path):
    sent = pickle.dumps(translation_judge(None))
    monkeypatch.setenv("LASTRO_HOME", str(tmp_path / "elsewhere"))
    with pytest.raises(lastro.InputError, match="lastro fetch judge"):
        pickle.loads(sent).are_translations([("cão", "dog")])


def test_the_pins_are_the_local_judges_models():
    names = f"{local_judge.LocalJudge.name} {embeddings.DEFAULT_MODEL}"
    assert list(hub.revisions_in(names)) == list(hub.PINS)


@pytest.fixture
def real_judge():
    download = pytest.importorskip("huggingface_hub").hf_hub_download
    for pin in hub.PINS.values():
        for name in pin.files:
            download(pin.name, name, revision=pin.revision)
    assert CliRunner().invoke(app, ["fetch", "judge"]).exit_code == 0


@needs_models
def test_the_fetched_judge_is_the_default_and_asks_no_server(
    real_judge, hub_server, lastro_command, write_rows, tmp_path
):
    portuguese = {"claim": "A multa não é devida.", "context": "Não se deve pagar a multa."}
    inputs = {"check": [PARAPHRASE, portuguese], "grade": [TRANSLATION]}
    revisions, summaries = {}, {}
    for command, rows in inputs.items():
        done = lastro_command(command, write_rows(*rows), "-o", command)
        assert done.stdout.startswith("Judge: local ("), done.stderr
        summaries[command] = json.loads((tmp_path / command / "summary.json").read_text())
        revisions |= summaries[command]["signature"]["revisions"]
    assert summaries["check"]["verdicts"]["supported"]["count"] == 2
    assert summaries["grade"]["outcomes"]["variant"]["count"] == 1
    assert revisions == {pin.name: pin.revision for pin in hub.PINS.values()}
    assert hub_server.requests == []


@needs_models
def test_the_functions_use_it_too(real_judge):
    assert lastro.check(**PARAPHRASE).meaning == "backed"
    assert lastro.check_answer(PARAPHRASE["claim"], PARAPHRASE["context"]).verdict == "supported"
    assert [result.meaning for result in lastro.check_many([PARAPHRASE])] == ["backed"]
    assert [result.outcome for result in lastro.grade_many([TRANSLATION])] == ["variant"]


@needs_models
@pytest.mark.parametrize(
    ("arguments", "first_line"),
    [
        (["distract"], "Judge: local (paraphrase-multilingual-MiniLM-L12-v2)."),
        (["distract", "--judge", "none"], "Judge: none, so translations"),
        (["cite"], "Judge: none, as cite is scored by rules"),
        (["cite", "--judge", "none"], "Judge: none, as cite is scored by rules"),
    ],
)
def test_an_experiment_says_its_judge(
    real_judge, chat_server, write_rows, tmp_path, arguments, first_line
):
    rows = write_rows({"question": "What was the fee?", "gold": "$7", "context": "The fee is $7."})
    model = ["--model", "openai:fake", "--base-url", chat_server.url]
    done = CliRunner().invoke(app, ["run", *arguments, str(tmp_path / rows), *model])
    assert done.stdout.startswith(first_line), done.output


@needs_models
def test_what_the_hubs_cache_holds_is_not_stored_twice(real_judge, home):
    from huggingface_hub import constants, try_to_load_from_cache

    if home.stat().st_dev != os.stat(constants.HF_HUB_CACHE).st_dev:  # noqa: PTH116
        pytest.skip("the hub's cache is on another file system")
    for pin in hub.PINS.values():
        cached = try_to_load_from_cache(pin.name, "model.safetensors", revision=pin.revision)
        assert (pin.folder / "model.safetensors").samefile(cached)


@pytest.mark.parametrize(("command", "row"), [("check", PARAPHRASE), ("grade", TRANSLATION)])
@pytest.mark.parametrize(("lang", "none"), [("en", "Judge: none"), ("pt", "avaliador: nenhum")])
def test_before_a_fetch_a_summary_says_how_to_get_a_judge(
    hub_server, lastro_command, write_rows, tmp_path, home, command, row, lang, none
):
    done = lastro_command(command, write_rows(row), "-o", "run", "--lang", lang)
    first_line = done.stdout.splitlines()[0]
    assert none in first_line and "lastro fetch judge" in first_line
    page = (tmp_path / "run/report.html").read_text("utf-8")
    assert page.index(first_line) < page.index("<h1>")
    assert (hub_server.requests, home.exists()) == ([], False)
