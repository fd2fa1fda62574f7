import json
import signal
import socket
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from lastro.files.labels.history import History, LabelEntry
from lastro.files.labels.store import draw_sample
from lastro.files.runs import RunReader
from tests.review.runs import claim, claims, command, make_run
from tests.review.served import Served

MISPLACED = {
    "id": "m",
    "answer": 'It said "the dividend was suspended for good" [1].',
    "context": ["Sales were calm.", "In May the dividend was suspended for good, sadly."],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    rows = [claim("w", "Revenue was $21 million."), MISPLACED]
    folder = make_run(tmp_path_factory.mktemp("served") / "run", rows)
    store = draw_sample(RunReader(folder))
    hash = store.items["w#1"].hash
    store.history.append(
        [LabelEntry(reviewer="Bia", key="w#1", hash=hash, label="unsure", note="hmm")]
    )
    with Served(folder) as served:
        served.change = {"id": "12345678", "reviewer": "Ana", "key": "w#1", "hash": hash}
        yield served


def ask(server, path="", body=None, **headers):
    address = urlsplit(server.url)
    own = {"Origin": f"http://{address.netloc}"} if body else {}
    headers = {name: value for name, value in (own | headers).items() if value}
    connection = HTTPConnection(address.netloc)
    path = path if path.startswith("/") else address.path + path
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def card(server, key):
    return ask(server, "card?" + urlencode({"key": key, "reviewer": "Ana"})).text


def test_a_blind_page_is_sent_no_verdict_finding_highlight_or_label(server):
    assert urlsplit(server.url).hostname == "127.0.0.1"
    sent = ask(server, "progress?reviewer=Ana").text + card(server, "w#1") + card(server, "m#1")
    assert "$21 million" in sent
    assert "Sales were calm." in sent
    for secret in "unsupported", "wrong", "fault", "quoted", "Bia", "unsure", "hmm", "sadly":
        assert secret not in sent


def test_an_unblind_page_is_sent_them(server):
    with Served(server.folder, "--unblind", "--port", "0") as unblind:
        sent = card(unblind, "w#1") + card(unblind, "m#1")
        for told in "unsupported", '["$21 million","fault"]', "Bia: cannot tell", "hmm", "sadly":
            assert told in sent
        unblind.process.send_signal(signal.SIGINT)
        assert unblind.process.wait(20) == 0
        assert "Bia: 1 of 2 labelled" in unblind.process.stdout.read()


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("save", {"Origin": "http://site.example"}),
        ("save", {"Origin": "null"}),
        ("save", {"Origin": None}),
        ("save", {"Host": "site.example", "Origin": "http://site.example"}),
        ("/save", {}),
        (f"/{'0' * 32}/save", {}),
    ],
)
def test_only_its_own_page_can_post(server, path, headers):
    assert ask(server, path, server.change | {"label": "unsure"}, **headers).status == 403
    assert len(History(server.folder).read()[0]) == 1


def test_only_its_own_page_can_read(server):
    refused = [
        ask(server, "/"),
        ask(server, "/%C3%A9/progress"),
        ask(server, "progress", Host="site.example"),
        ask(server, "progress", Origin="http://site.example"),
    ]
    assert [response.status for response in refused] == [403] * 4
    assert "lastro review" in refused[0].text
    policy = ask(server).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"label": "correct"},
        {"label": "unsure", "relations": {"claim_source": "maybe"}},
        {"label": "unsure", "key": "nowhere"},
        {"label": "unsure", "reviewer": " "},
        {"label": "unsure", "settles": True},
        {"label": "unsure", "note": "x" * 10_001},
        {"undoes": "another's"},
    ],
)
def test_a_change_that_makes_no_sense_is_refused_with_a_reason(server, change):
    response = ask(server, "save", server.change | change)
    assert response.status in (400, 409)
    assert json.loads(response.text)["problem"]
    assert len(History(server.folder).read()[0]) == 1


def test_the_command_says_why_it_cannot_serve(tmp_path):
    folder = make_run(tmp_path / "run", claims(1, 0), "check", "--lang", "pt")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("review", folder, "--port", taken.getsockname()[1], "--no-browser")
    assert (done.exit_code, "não está livre" in done.stderr) == (2, True)
    facts = make_run(tmp_path / "facts", [{"text": "12 stores"}], "facts")
    done = command("review", facts)
    assert (done.exit_code, "lastro facts" in done.stderr) == (2, True)
    assert "no disagreements" in command("review", folder, "--settle", "--lang", "en").stdout
