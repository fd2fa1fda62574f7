import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

import lastro
from lastro.service.limits import CALLS_ACCEPTED, LARGEST_CALL
from tests.fictional import build_index
from tests.service.served import LONG, TOKEN, Served, eventually

ROW = {"answer": "Revenue was $21 million.", "context": "Revenue was $12 million."}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    (folder / "sources").mkdir()
    for path in ("sources/call.txt", "outside.txt"):
        (folder / path).write_text("Revenue was $12 million.")
    with Served(folder, "--sources", "sources", "--allow-host", "Lastro.test") as served:
        yield served
    assert served.said.count("\n") == 3


def test_each_call_gives_what_python_does_and_what_openapi_describes(server):
    described = server.ask("/openapi.json", Authorization=None).json
    passages = [{"text": "Revenue was $12 million.", "id": "p7"}, "Costs fell."]
    fields = {"answer": {"relator": "Fulana"}, "gold": {"relator": "Sicrano"}}
    by_field = {name: own.to_dict() for name, own in lastro.grade(**fields).items()}
    calls = [
        ("check", ROW, lastro.check_answer(**ROW).to_dict()),
        (
            "check",
            ROW | {"context": passages},
            lastro.check_answer(ROW["answer"], passages).to_dict(),
        ),
        ("grade", {"answer": "7 mil", "gold": "7000"}, lastro.grade("7 mil", "7000").to_dict()),
        ("grade", fields, by_field),
        ("facts", {"text": "R$ 5 mil"}, {"facts": [lastro.extract_facts("R$ 5 mil")[0].to_dict()]}),
    ]
    for name, row, expected in calls:
        result = server.ask(f"/v1/{name}", row).json
        assert {key: result[key] for key in expected} == expected
        call = described["paths"][f"/v1/{name}"]["post"]
        for value, part in (row, call["requestBody"]), (result, call["responses"]["200"]):
            schema = part["content"]["application/json"]["schema"]
            Draft202012Validator({**schema, "components": described["components"]}).validate(value)


def test_a_row_keeps_its_id_and_may_use_another_tools_names(server):
    row = {"id": "q7", "response": ROW["answer"], "retrieved_contexts": [ROW["context"]]}
    result = server.ask("/v1/check", row).json
    assert (result["id"], result["verdict"]) == ("q7", "unsupported")


def test_a_source_is_a_file_of_the_folder_and_nothing_else(server, chat_server):
    def checked(source):
        return server.ask("/v1/check", {"answer": ROW["context"], "source": source})

    assert checked("call.txt").json["verdict"] == "matched"
    outside = server.folder / "outside.txt"
    for name in "../outside.txt", "outside.txt", str(outside), outside.as_uri(), chat_server.url:
        assert (checked(name).status, checked(name).json["code"][:14]) == (422, "missing_source")
    options = {"judge": "openai:m", "base_url": chat_server.url, "index": str(outside)}
    assert server.ask("/v1/check", ROW | options).json["claims"][0]["meta"] == options
    assert not chat_server.paths


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer "}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": f"Basic {TOKEN}"}, 401),
        ({"Authorization": f"bearer {TOKEN}"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "lastro.test", "Origin": "https://lastro.test"}, 200),
    ],
)
def test_a_call_needs_the_token_and_the_services_own_host(server, headers, status):
    assert server.ask("/v1/check", ROW, **headers).status == status


def test_only_the_description_is_open_and_the_users_token_is_never_shown(server):
    assert server.address.hostname == "127.0.0.1"
    assert server.ask("/healthz", Authorization=None).json["status"] == "ok"
    assert server.ask("/healthz", Host="site.example").status == 403
    for path in "/", "/check", f"/{'0' * 32}/", "/serve.js":
        assert server.ask(path).status == 403
    assert server.ask("check", {"against": "example", "text": "x"}, Origin=None).status == 403
    assert TOKEN not in server.said + server.ask("").text


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/v1/check", b"", 400, "not_a_row"),
        ("/v1/check", b"{", 400, "not_a_row"),
        ("/v1/check", b'{"answer": "\xff"}', 400, "not_a_row"),
        ("/v1/check", b'{"answer": "\\ud800"}', 400, "not_a_row"),
        ("/v1/check", [ROW], 400, "not_a_row"),
        ("/v1/check", b'{"a":' + b"[" * 99 + b"]" * 99 + b"}", 400, "too_deep"),
        ("/v1/check", b'{"a":' + b"[" * 99_999, 400, "too_deep"),
        ("/v1/check", {}, 422, "no_claim"),
        ("/v1/check", {"answer": "It rose 5%."}, 422, "row_has_no_source"),
        ("/v1/check", ROW | {"context": True}, 422, "not_text_field"),
        ("/v1/check", {"docs": [], "output": ["a", "b"]}, 422, "several_answers"),
        ("/v1/grade", {"answer": "7"}, 422, "no_gold"),
        ("/v1/facts", {}, 422, "no_text"),
        ("/v1/check", None, 405, "no_such_call"),
        ("/v1/other", ROW, 404, "no_such_call"),
        ("check", {"against": "elsewhere"}, 400, "bad_request"),
        ("fetch/elsewhere", {}, 404, "no_such_call"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_a_sentence(server, path, body, status, code):
    response = server.ask(path, body)
    assert (response.status, response.json["code"]) == (status, code)
    assert response.json["error"].endswith(".")


def test_a_large_body_is_refused_before_it_is_sent_or_as_it_grows(server):
    assert server.ask("/v1/check", b"", Content_Length=str(LARGEST_CALL + 1)).status == 413
    assert server.ask("check", b"", Content_Length=str(2**30)).status == 413
    assert server.ask("/v1/check", iter([b" " * 2**20] * 5)).status == 413


def test_past_the_limit_a_call_is_refused_and_places_come_back(server):
    waiting = [server.send("/v1/check", b"", Content_Length="9") for _ in range(CALLS_ACCEPTED)]
    assert server.ask("/healthz").status == 200
    refused = server.ask("/v1/check", ROW)
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    for connection in waiting:
        connection.close()
    eventually(lambda: server.ask("/v1/check", ROW).status == 200)


def test_clients_at_once_each_get_their_own_result(server):
    def evidence(number):
        row = {"answer": "Revenue was $7 million.", "context": f"Revenue was ${number} million."}
        return server.ask("/v1/check", row).json["claims"][0]["findings"][0]["evidence"]["text"]

    with ThreadPoolExecutor(32) as clients:
        found = list(clients.map(evidence, range(100, 228)))
    assert found == [f"${number} million" for number in range(100, 228)]


def test_a_long_call_blocks_no_other_and_ends_when_its_client_leaves(server):
    long = server.send("/v1/check", LONG)
    eventually(lambda: not server.is_idle())
    assert (server.ask("/healthz").status, server.ask("/v1/check", ROW).status) == (200, 200)
    assert not server.is_idle()
    long.close()
    eventually(server.is_idle)


def test_a_token_is_made_a_new_library_is_used_and_ctrl_c_ends_all_work(tmp_path):
    with Served(tmp_path, "--lang", "pt", token="") as served:
        assert served.ask("/v1/check", ROW).status == 401
        served.token = served.said.split("Bearer ")[1].strip()
        cited = {"answer": "Veja o REsp 9.100.001/PR, relator Ministro Sicrano Modelo."}
        assert "lastro fetch" in served.ask("/v1/check", cited).json["error"]
        (tmp_path / "home").mkdir()
        build_index(tmp_path).rename(tmp_path / "home" / "library.db")
        [finding] = served.ask("/v1/check", cited).json["claims"][0]["findings"]
        assert "o registro traz" in finding["message"]
        assert served.ask("/v1/check", cited | {"source": "../juris.db"}).status == 422

        call = served.send("/v1/check", LONG)
        given = {"against": "sources", "text": LONG["answer"], "source_text": LONG["context"]}
        lines = served.send("check", given).getresponse()
        assert json.loads(lines.readline())["progress"]
        family = served.family()
        assert served.stop().count("\n") == 3
        assert (served.process.returncode, call.getresponse().status) == (0, 503)
        assert "foi encerrado" in lines.read().decode()
        eventually(lambda: not any(own.is_running() and own.status() != "zombie" for own in family))


def test_nothing_is_stored_or_logged_not_even_a_judges_reply(tmp_path, chat_server):
    chat_server.reply = lambda prompt: "Zanzibar is what it says."
    row = {"answer": "Zanzibar approved the merger.", "context": "Zanzibar blessed the union."}
    given = {"against": "sources", "text": row["answer"], "source_text": row["context"]}
    with Served(tmp_path, "--judge", "openai:m", "--base-url", chat_server.url) as served:
        assert served.ask("/v1/check", row).json["claims"][0]["meaning"]
        asked = len(chat_server.prompts)
        assert "The judge was on." in served.ask("check", given).json["html"]
        assert len(chat_server.prompts) > asked
        assert served.ask("/v1/check?Zanzibar", b"Zanzibar").status == 400
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert served.said.count("\n") == 3


def test_a_fault_of_lastros_is_logged_without_the_text(tmp_path):
    faulty = (
        "import lastro._fact_rows as rows, lastro.cli.app as app;"
        "rows.extract_facts = lambda text, **_: int(text); app.main()"
    )
    with Served(tmp_path, command=[sys.executable, "-c", faulty]) as served:
        assert served.ask("/v1/facts", {"text": "Zanzibar"}).status == 500
    assert ("ValueError" in served.said, "Zanzibar" in served.said) == (True, False)


def test_the_command_says_why_it_cannot_serve(command, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is not free" in command("serve", "--port", taken.getsockname()[1], status=2)
    assert "none.db" in command("serve", "--index", "none.db", status=2)
    assert "nowhere" in command("serve", "--sources", "nowhere", status=2)
    monkeypatch.setenv("LASTRO_TOKEN", "senha-é")
    said = command("serve", status=2)
    assert ("LASTRO_TOKEN" in said, "senha" in said) == (True, False)
