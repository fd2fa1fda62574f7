"""`lastro mcp` as a process, with the SDK's client, which checks each result by its schema."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from lastro.service.mcp_results import LONGEST_LIST
from lastro.service.mcp_tools import LIMITS
from tests.chat_server import Say
from tests.service.small_library import CREW, LAW, TOLL, add_table, build_library

REPORT = "The year was calm. Revenue was $5 million. Costs, all told, were $2 million."


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        result = self.start(tool, **arguments).result()
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.start(tool, **arguments).result()
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(*options, **env):
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "lastro", "mcp", *map(str, options)],
        env={**os.environ, **env},
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, read_timeout_seconds=120)) as client,
    ):
        yield Assistant(portal, client)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    build_library(folder / "law.db")
    (folder / "sources").mkdir()
    (folder / "sources/orrery.txt").write_text(REPORT)
    (folder / "sources/tidewell.md").write_text(
        "(in millions)\n\n| | 2030 | 2029 |\n|---|---|---|\n| Backlog | $71 | $64 |\n"
    )
    (folder / "private.txt").write_text("The ransom was $9 million.")
    return folder


@pytest.fixture(scope="module")
def assistant(folder):
    with connected("--index", folder / "law.db", "--sources", folder / "sources") as assistant:
        yield assistant


def test_the_tools_and_their_schemas(assistant):
    tools = {own.name: own for own in assistant.portal.call(assistant.client.list_tools).tools}
    assert list(tools) == ["check_answer", "check_legal_citations", "look_up"]
    assert all(own.output_schema and own.annotations.read_only_hint for own in tools.values())
    schema = tools["check_answer"].input_schema
    assert list(schema["properties"]) == ["answer", "context", "question", "source"]
    assert schema["required"] == ["answer"]
    assert "At most 1000000 characters" in schema["properties"]["context"]["description"]
    assert "array" in [own["type"] for own in schema["properties"]["context"]["anyOf"]]


def test_a_fault_comes_first_with_the_sources_words(assistant):
    result = assistant.call(
        "check_answer",
        answer="Costs were $2 million. Revenue was $6 million.",
        context=["Nothing here.", {"id": "q3", "text": REPORT}],
    )
    assert (result["verdict"], result["counts"]) == (
        "unsupported",
        {"unsupported": 1, "matched": 1},
    )
    wrong, matched = result["claims"]
    assert wrong["findings"] == [
        {
            "kind": "wrong_value",
            "fault": True,
            "message": "The claim says $6 million; the source says $5 million.",
            "said": "$6 million",
            "evidence": {"text": REPORT, "source": "q3", "passage": 2},
        }
    ]
    assert matched["evidence"][0]["text"] == REPORT


@pytest.mark.parametrize(
    ("answer", "verdict", "advice"),
    [
        ("“Revenue was $5 million.”", "supported", "the sources back every claim"),
        ("“Revenue was $5 million.” Costs were $2 million.", "matched", "not approved"),
        ("“Revenue was $5 million.” The staff is happy.", "unverified", "not approved"),
        ("Sorry, the documents do not say.", "abstained", "nothing was checked"),
    ],
)
def test_only_supported_reads_as_approval(assistant, answer, verdict, advice):
    result = assistant.call("check_answer", answer=answer, context=REPORT)
    assert result["verdict"] == verdict
    (given,) = result["advice"]
    assert advice in given


def test_the_question_frames_the_answer(assistant):
    def verdict(question):
        arguments = {"answer": "$2 million.", "context": REPORT, "question": question}
        return assistant.call("check_answer", **arguments)["verdict"]

    assert verdict("What were the costs?") == "matched"
    assert verdict("What was revenue?") == "unsupported"


def test_a_context_that_looks_like_json_stays_text(assistant):
    context = '{"note": "Revenue was $5 million.", "rate": 1.10}'
    result = assistant.call("check_answer", answer="Revenue was $6 million.", context=context)
    assert "1.10" in result["claims"][0]["findings"][0]["evidence"]["text"]


def test_evidence_in_a_long_passage_is_the_part_that_matters(assistant):
    filler = "and the weather was fair, " * 100
    context = f"It was calm, {filler}and revenue was $5 million, {filler}and so it ended."
    result = assistant.call("check_answer", answer="Revenue was $6 million.", context=context)
    words = result["claims"][0]["findings"][0]["evidence"]["text"]
    assert "revenue was $5 million" in words
    assert len(words) <= 600


def test_with_no_context_the_sources_are_read(assistant):
    answer = "The backlog was $75 million in 2030."
    for arguments in ({}, {"context": None}, {"context": " "}, {"source": ["tidewell"]}):
        (claim,) = assistant.call("check_answer", answer=answer, **arguments)["claims"]
        evidence = claim["findings"][0]["evidence"]
        assert (evidence["source"], evidence["cell"]) == ("tidewell.md", "Backlog / 2030")
        assert evidence["text"] == "$71 (in millions)"


def test_no_file_outside_the_sources_is_read(assistant, folder):
    claim = "The ransom was $9 million."
    for name in ("../private.txt", str(folder / "private.txt")):
        assert "private.txt" in assistant.error("check_answer", answer=claim, source=[name])
        inside = json.dumps({"claims": [{"claim": claim, "source": name}]})
        assert "private.txt" in assistant.error("check_answer", answer=inside)
        assert "private.txt" in assistant.error("check_legal_citations", text=inside)


def test_a_long_result_is_cut_and_keeps_the_fault(assistant):
    answer = "Costs were $2 million. " * 300 + "Revenue was $6 million."
    result = assistant.call("check_answer", answer=answer, context=REPORT)
    assert result["counts"] == {"unsupported": 1, "matched": 300}
    assert result["claims"][0]["claim"] == "Revenue was $6 million."
    assert len(json.dumps(result)) < 1.1 * LONGEST_LIST
    assert f"not listed, for length: {301 - len(result['claims'])}." in result["notes"][0]


@pytest.mark.parametrize(
    ("tool", "arguments", "reason"),
    [
        ("check_answer", {"answer": "a" * (LIMITS["answer"] + 1)}, "the limit is 100000"),
        ("check_answer", {"answer": "a", "context": ["a" * 1000] * 1000}, "the limit is 1000000"),
        ("check_answer", {"answer": " ", "context": REPORT}, "nothing to check"),
        ("check_answer", {"answer": "a", "context": {"b": 1}}, "`context` must be text"),
        ("check_answer", {"answer": "a", "context": "b", "source": ["orrery"]}, "not both"),
        ("check_answer", {}, "answer"),
        ("look_up", {"query": "a" * 1001}, "the limit is 1000"),
        ("look_up", {"query": "pedágio", "limit": 21}, "limit"),
        ("look_up", {"query": "pedágio", "within": "TST"}, "Its courts: STF, STJ"),
    ],
)
def test_bad_input_is_an_error_that_says_why(assistant, tool, arguments, reason):
    assert reason in assistant.error(tool, **arguments)


def test_a_wrong_citation_is_mended_by_its_suggestion(assistant):
    draft = f"{TOLL[:-1]}, conforme a Súmula 3/STJ."
    result = assistant.call("check_legal_citations", text=draft)
    (finding,) = result["claims"][0]["findings"]
    assert (result["verdict"], finding["kind"]) == ("unsupported", "unrelated")
    assert "Read it with look_up" in result["notes"][0]

    found = assistant.call("look_up", query=finding["suggestions"][0])
    assert found["entries"][0]["text"] == TOLL
    assert "was indexed on" in found["notes"][-1]
    mended = draft.replace("Súmula 3/STJ", found["entries"][0]["reference"])
    assert "unsupported" not in assistant.call("check_legal_citations", text=mended)["counts"]


def test_a_text_that_cites_nothing_is_not_approved(assistant):
    assert assistant.call("check_legal_citations", text=CREW)["verdict"] == "unverified"


def test_long_texts_are_counted_past_the_size_of_a_result(assistant):
    found = assistant.call("look_up", query="arts. 6º, 7º, 8º e 9º", within=LAW)
    assert len(json.dumps(found, ensure_ascii=False)) < LONGEST_LIST
    assert len(found["entries"]) == 3
    assert "not listed: 1" in found["notes"][0]


def test_calls_at_once_get_their_own_results(assistant):
    calls = [assistant.start("look_up", query=f"Súmula {n}/STJ") for n in range(1, 9)]
    calls += [assistant.start("look_up", query="salário da tripulação") for _ in range(4)]
    first = [own.result().structured_content["entries"][0]["reference"] for own in calls]
    assert first == [f"Súmula {n}/STJ" for n in range(1, 9)] + ["Tema 1/STJ"] * 4


def test_the_library_is_picked_up_when_it_comes_and_when_it_changes(tmp_path):
    library, new = tmp_path / "library.db", "O jangadeiro dispensa carteira náutica."
    draft = f"Diz a Súmula 43/STJ: “{new}”"
    with connected("--lang", "pt", LASTRO_HOME=str(tmp_path)) as assistant:
        assert "rascunho" in assistant.client.instructions
        assert "digite `lastro fetch`" in assistant.error("look_up", query="pedágio")
        assert "digite `lastro fetch`" in assistant.error("check_legal_citations", text=draft)
        assert "`context`" in assistant.error("check_answer", answer=draft)

        library.write_text("A damaged library is told, and stops no other check.")
        assert "library.db" in assistant.error("look_up", query="pedágio")
        result = assistant.call("check_answer", answer="Costs were $2 million.", context=REPORT)
        assert "sem aprovação" in result["advice"][0]

        library.unlink()
        build_library(library)
        assert assistant.call("look_up", query="jangadeiro")["entries"] == []
        assert assistant.call("check_answer", answer=draft)["verdict"] == "unverified"

        add_table(library, "stj-sumulas-novas.jsonl", [{"numero": 43, "enunciado": new}])
        assert assistant.call("look_up", query="jangadeiro")["entries"][0]["text"] == new
        assert assistant.call("check_legal_citations", text=draft)["verdict"] == "matched"


def test_a_judge_reads_the_meaning_and_its_failure_is_no_approval(chat_server):
    ruling = {"verdict": "contradicted", "evidence": ["The year was calm."], "confidence": 0.9}
    with connected("--judge", "openai:fake", "--base-url", chat_server.url) as assistant:
        chat_server.reply = lambda _: json.dumps(ruling)
        result = assistant.call("check_answer", answer="It was a stormy year.", context=REPORT)
        (finding,) = result["claims"][0]["findings"]
        assert (result["verdict"], finding["kind"]) == ("unsupported", "contradicted")
        assert "The year was calm." in finding["evidence"]["text"]

        chat_server.reply = lambda _: Say(json.dumps(ruling), cut_off=True)
        result = assistant.call("check_answer", answer="It was a quiet year.", context=REPORT)
        assert result["verdict"] == "unverified"
        assert result["claims"][0]["error"]


def test_standard_output_has_only_the_protocol_and_the_log_has_no_text():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    call = {"name": "check_answer", "arguments": {"answer": "a", "source": ["segredo"]}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "lastro", "mcp"], **pipes) as server:
        for own in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **own}).encode() + b"\n")
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        assert (server.communicate(), server.returncode) == ((b"", b""), 0)
    assert replies[0]["result"]["serverInfo"]["name"] == "lastro"
    assert "segredo" in replies[1]["result"]["content"][0]["text"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--index", "absent.db"], "no such file"),
        (["--sources", "absent"], "no such folder"),
        (["--sources", "."], "no sources"),
        (["--judge", "oracle"], "oracle"),
    ],
)
def test_a_wrong_option_is_refused_at_the_start(command, options, reason):
    assert reason in command("mcp", *options, status=2)


def test_without_the_extra_it_says_what_to_install(command, monkeypatch):
    monkeypatch.delitem(sys.modules, "lastro.service.mcp_server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    assert "[mcp]" in command("mcp", status=2)
