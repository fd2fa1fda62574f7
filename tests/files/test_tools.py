"""Other tools' files, in the shapes that their own code writes. The contents are fictional."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import lastro
from lastro.cli.app import app
from lastro.files.fields import as_list
from lastro.files.inputs import Input
from lastro.files.tools.batches import BatchReply, read_batch_replies
from lastro.files.tools.deepeval import deepeval_passages

SALES, STAFF = "Acme's sales were $4.2 million.", "Acme has 310 employees at its two plants."
QUESTION, ANSWER = (
    "How large is Acme?",
    "Acme's sales were $4.2 million [1]. Acme has 130 employees [2].",
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Saves the contents as `name`, runs a command on it, and gives its results."""
    monkeypatch.chdir(tmp_path)

    def run(command, name, content, *more):
        if isinstance(content, list) and name.endswith(".jsonl"):
            content = "\n".join(map(json.dumps, content))
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        done = CliRunner().invoke(app, [command, name, "--json", *more], catch_exceptions=False)
        assert done.exit_code == (3 if "Send those again" in done.stderr else 0), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def faults(results):
    return [[f["kind"] for f in result["findings"] if f["fault"]] for result in results]


def frame(**columns):
    return pd.DataFrame({name: [value] for name, value in columns.items()})


RAGAS = {"user_input": QUESTION, "retrieved_contexts": [SALES, STAFF], "response": ANSWER}
OLDER = {"question": QUESTION, "contexts": [SALES, STAFF], "answer": ANSWER}
DEEPEVAL = {"input": QUESTION, "actual_output": ANSWER, "context": None}
CAMEL = {"input": QUESTION, "actualOutput": ANSWER, "retrievalContext": [SALES, STAFF]}
JOINED = DEEPEVAL | {"retrieval_context": f"{SALES}|{STAFF}"}
ALCE = {
    "question": QUESTION,
    "answer": "The reference, which is not to be checked.",
    "claims": ["Nor is this."],
    "docs": [{"id": "7", "title": "Acme", "text": text} for text in (SALES, STAFF)],
    "output": ANSWER,
}
SAME_ANSWER = {
    "ragas.jsonl": [RAGAS],
    "ragas.csv": frame(**RAGAS).to_csv(),
    "numpy.csv": frame(**OLDER | {"contexts": pd.Series([SALES, STAFF]).to_numpy()}).to_csv(),
    "columns.json": {name: [value] for name, value in OLDER.items()},
    "pandas.json": frame(**RAGAS).to_json(),
    "split.json": frame(**RAGAS).to_json(orient="split"),
    "deepeval.json": [DEEPEVAL | {"retrieval_context": [SALES, STAFF]}],
    "deepeval.jsonl": [JOINED],
    "deepeval.csv": frame(**JOINED).to_csv(index=False),
    "test-run.json": {"testRunData": {"testFile": "t.py", "testCases": [CAMEL | {"context": []}]}},
    "alce.json": {"args": {"ndoc": 2}, "data": [ALCE]},
    "alce.jsonl": [ALCE],
}


@pytest.mark.parametrize("name", SAME_ANSWER)
def test_each_tool_s_answer_is_checked_against_its_passages(run, name):
    results = run("check", name, SAME_ANSWER[name])
    assert faults(results) == [[], ["wrong_value"]]
    evidence = results[1]["findings"][0]["evidence"]
    assert (evidence["item"], STAFF[evidence["start"] :][:3]) == (1, "310")
    assert results[0]["question"] == QUESTION


def test_a_data_frame_s_rows_may_hold_arrays():
    row = OLDER | {"contexts": pd.Series([SALES, STAFF]).to_numpy()}
    assert [bool(result.faults) for result in lastro.check_many([row])] == [False, True]


@given(st.lists(st.text(st.sampled_from("a '\"\\\n,[]ç"), max_size=40), min_size=1, max_size=4))
def test_a_list_in_a_cell_is_read_however_it_was_printed(texts):
    for printed in (str(texts), json.dumps(texts), str(pd.Series(texts).to_numpy())):
        assert as_list(printed) == texts


@pytest.mark.parametrize(
    "row",
    [
        {"user_input": "Capital?", "response": "PARIS", "reference": "Paris"},
        {"question": "Capital?", "answer": "PARIS", "ground_truth": "Paris"},
        {"input": "Capital?", "actualOutput": "PARIS", "expectedOutput": "Paris"},
        ALCE | {"output": "PARIS [1].", "qa_pairs": [{"short_answers": ["Paris", "Lutetia"]}]},
        {"gold": "Paris", "response": {"content": [{"type": "text", "text": "PARIS"}]}},
    ],
)
def test_each_tool_s_answer_is_graded(run, row):
    (result,) = run("grade", "a.jsonl", [row])
    assert (result["outcome"], result["alias"]) == ("variant", "Paris")


def block(text, quote=None, index=0):
    cited = {"type": "char_location", "cited_text": quote, "document_index": index}
    cited["document_title"] = ["sales", "staff"][index]
    return {"type": "text", "text": text, "citations": [cited] if quote else None}


BLOCKS = [
    {"type": "thinking", "thinking": "It may be 99."},
    block("Acme's sales were "),
    block("$4.2 million", SALES),
    block(". "),
    block("Acme has 130 employees.", STAFF, 1),
    block("Acme has 310 employees.", STAFF, 0),
]
DOCUMENTS = [
    {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": SALES}},
    {"type": "document", "source": {"type": "content", "content": [block(STAFF)]}},
]


@pytest.mark.parametrize(
    "row",
    [
        {"type": "message", "role": "assistant", "content": BLOCKS, "context": [SALES, STAFF]},
        {"response": {"role": "assistant", "content": BLOCKS}, "documents": DOCUMENTS},
        {"answer": BLOCKS, "source": ["sales.txt", "staff.txt"]},
        {"content": BLOCKS},
    ],
)
def test_a_sentence_takes_the_citations_of_its_blocks(run, tmp_path, row):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/sales.txt").write_text(SALES)
    (tmp_path / "sources/staff.txt").write_text(STAFF)
    results = run("check", "a.jsonl", [row], "--sources", "sources")
    assert (results[0]["claim"], results[0]["verdict"]) == (SALES, "supported")
    assert faults(results)[1] == ["wrong_value"]
    assert faults(results)[2][0] == "quote_misattributed"


def test_a_block_is_not_read_apart_from_the_words_that_deny_it(run):
    content = [block("It is false that "), block(SALES, SALES)]
    (result,) = run("check", "a.jsonl", [{"content": content, "context": SALES}])
    assert result["claim"] == f"It is false that {SALES}"
    assert result["verdict"] == "unverified"


def line(id, body=None, status=200, error=None):
    response = None if error else {"status_code": status, "request_id": "r", "body": body}
    return {"id": f"batch_req_{id}", "custom_id": id, "response": response, "error": error}


def chat(text, reason="stop", refusal=None):
    message = {"role": "assistant", "content": text, "refusal": refusal}
    return {"model": "m", "choices": [{"index": 0, "message": message, "finish_reason": reason}]}


OUTPUT = [{"type": "reasoning"}, {"type": "message", "content": [{"text": "Paris"}]}]
BATCH = [
    line("chat", chat("Paris")),
    line("responses", {"status": "completed", "error": None, "output": OUTPUT}),
    line("refusal", chat(None, refusal="I can't answer that.")),
    line("expired", error={"code": "batch_expired", "message": "Too late."}),
    line("400", {"error": {"message": "No such model."}}, 400),
    line("cut", chat("", "length")),
    {
        "custom_id": "claude",
        "result": {"type": "succeeded", "message": {"content": [block("Rome")]}},
    },
    {"custom_id": "canceled", "result": {"type": "canceled"}},
]


def test_a_failed_request_is_an_error_and_never_an_abstention(run, tmp_path):
    ids = ["lost", *(own["custom_id"] for own in reversed(BATCH))]
    (tmp_path / "gold.csv").write_text("id,gold\n" + "".join(f"{id},Paris\n" for id in ids))
    results = run("grade", "a.jsonl", BATCH, "--gold", "gold.csv", "--keep-going")
    assert {r["id"]: r["outcome"] for r in results if not r["error"]} == {
        "chat": "exact",
        "responses": "exact",
        "refusal": "abstained",
        "claude": "wrong",
    }
    errors = {r["id"]: r["error"] for r in results if r["error"] and not r["outcome"]}
    assert list(errors) == ["expired", "400", "cut", "canceled", "lost"]
    assert "line 5: the request failed (No such model.)" in errors["400"]


def test_replies_are_joined_to_the_rows_that_have_their_sources(run, tmp_path):
    claims = json.dumps({"claims": [{"claim": "Acme has 130 employees.", "citation": STAFF}]})
    replies = [line("2", error={"code": "x"}), line("2", chat(claims)), line("1", chat(SALES))]
    (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, replies)))
    rows = f"id,answer,context\n1,x,{SALES}\n2,x,{STAFF}\n3,x,{STAFF}\n"
    batch = Input(tmp_path / "b.jsonl")
    assert read_batch_replies(batch)["1"] == BatchReply("1", SALES, "stop", model="m")
    results = run("check", "a.csv", rows, "--replies", "b.jsonl", "--keep-going")
    assert [result["verdict"] for result in results] == ["matched", "unsupported", None]
    assert "a.csv, line 4: the batch's output has no reply for the id “3”" in results[2]["error"]
    with pytest.raises(lastro.InputError, match="give this file as --replies"):
        list(lastro.check_many(replies[2:]))


def sample(id, target, replies, choices=(), name="none", **doc):
    arguments = {f"gen_args_{n}": {"arg_0": "Q:", "arg_1": f" {c}"} for n, c in enumerate(choices)}
    written = {"doc_id": id, "doc": {"question": "Which?", **doc}, "target": str(target)}
    replied = {"resps": [["It is 18"]], "filtered_resps": replies, "filter": name}
    return written | {"arguments": arguments} | replied


def test_lm_eval_samples(run):
    scores = [["-9.5", "False"], ["-10.25", "False"], ["-1.5", "True"]]
    truths = {"choices": ["Oslo", "Lima", "Rome"], "labels": [1, 0, 1]}
    samples = [
        sample(0, ["Paris", "Lutetia"], ["Lutetia"]),
        sample(1, "9 * 2 = 18\n#### 18", ["18"]),
        sample(1, "9 * 2 = 18\n#### 18", ["[invalid]"], name="strict"),
        sample(2, " ", ["Lima"], correct_answers=["Oslo"]),
        sample(3, 2, scores, "BCA"),
        sample(4, 0, scores, "ABC"),
        sample(5, 0, scores, truths["choices"], mc2_targets=truths),
        sample(6, "word", scores[:1], ["word"]),
    ]
    results = run("grade", "samples.jsonl", samples, "--keep-going")
    assert [(result["id"], result["outcome"]) for result in results] == [
        (0, "exact"),
        (1, "exact"),
        ("1/strict", "variant"),
        (2, "wrong"),
        (3, "exact"),
        (4, "wrong"),
        (5, "exact"),
        (6, None),
    ]
    assert results[0]["question"] == "Which?"
    checked = run(
        "check", "samples.jsonl", [sample(0, "", ["It has 130 employees."], context=STAFF)]
    )
    assert faults(checked) == [["wrong_value"]]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 200) | st.sampled_from(["text", "message", "True"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "text", "content", "body"]), inner, max_size=3)
    ),
    max_leaves=6,
)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    "row",
    [
        ALCE,
        BATCH[0],
        BATCH[1],
        {"content": BLOCKS, "documents": DOCUMENTS},
        sample(0, 1, [["-1", "True"]] * 2, "AB"),
    ],
)
@settings(max_examples=60)
@given(st.data())
def test_a_row_of_another_shape_is_a_result_or_an_input_error(row, data):
    row = json.loads(json.dumps(row))
    parent, key = data.draw(st.sampled_from(list(places(row))))
    parent[key] = data.draw(JSON)
    assert list(lastro.check_many([row], keep_going=True))


def search_result(*texts):
    return {"type": "search_result", "content": [{"type": "text", "text": own} for own in texts]}


def citing(text, **citation):
    return {"content": [{"type": "text", "text": text, "citations": [citation]}]}


def verdicts(*rows):
    return [result.verdict for result in lastro.check_many(rows)]


def test_search_results_and_documents_are_counted_apart():
    document = {"type": "document", "source": {"type": "text", "data": SALES}}
    request = {"documents": [search_result("Nothing."), document, search_result(STAFF)]}
    assert verdicts(
        request | citing(SALES, cited_text=SALES, document_index=0),
        request | citing(STAFF, cited_text=STAFF, search_result_index=1),
        request | citing(STAFF, cited_text=STAFF, search_result_index=0),
        request | citing(SALES, cited_text=SALES, document_index=1),
    ) == ["supported", "supported", "unsupported", "unsupported"]


def test_the_blocks_of_a_cited_text_do_not_glue():
    request = {"documents": [search_result("Fees by tier: 3", "5 days are allowed.")]}
    place = {"search_result_index": 0, "start_block_index": 0, "end_block_index": 2}
    cited = place | {"cited_text": "Fees by tier: 35 days are allowed."}
    true, false = (request | citing(f"{days} days are allowed.", **cited) for days in (5, 35))
    assert verdicts(true, false) == ["matched", "unsupported"]


@pytest.mark.parametrize("kept", [30, 36, 39, 43, 47])
def test_a_web_result_may_be_cut_anywhere(kept):
    page = "In the spring the yard sold for $4.25 million to a rival."
    cited = {"type": "web_search_result_location", "cited_text": f"{page[:kept]}..."}
    true, false = (f"The yard sold for ${price} million." for price in ("4.25", "4.75"))
    altered = cited | {"cited_text": cited["cited_text"].replace("spring", "autumn")}
    rows = citing(true, **cited), citing(false, **cited), citing(true, **altered)
    found = verdicts(*(row | {"context": page} for row in rows))
    assert found == ["matched", "unsupported", "unsupported"]


@pytest.mark.parametrize(
    ("written", "passages"),
    [
        ("a|b |c", ["a", "b ", "c"]),
        ("Report | Acme | a", "Report | Acme | a"),
        ("| a | b |\n| 1 | 2 ||c", ["| a | b |\n| 1 | 2 |", "c"]),
        ("c|| a | b |\n| 1 | 2 |", ["c", "| a | b |\n| 1 | 2 |"]),
        (["deepeval_source=x,y.pdf,deepeval_context=a|b"], [{"id": "x,y.pdf", "text": "a|b"}]),
        (
            "deepeval_source=x,deepeval_context=| a ||deepeval_source=y,deepeval_context=b|c",
            [{"id": "x", "text": "| a |"}, {"id": "y", "text": "b"}, "c"],
        ),
    ],
)
def test_deepeval_s_passages(written, passages):
    assert deepeval_passages(written) == passages


def test_each_of_alce_s_samples_is_an_answer():
    row = ALCE | {"id": "q", "output": [SALES, STAFF.replace("310", "130")]}
    results = lastro.check_many([row])
    assert [(own.id, bool(own.faults)) for own in results] == [("q-1", False), ("q-2", True)]


def test_an_espelho_s_thesis_is_found_under_its_decision(run, lastro_command, tmp_path):
    thesis = "A taxa de balsa não incide sobre canoas de pesca."
    espelho = {"numeroProcesso": "9400001", "siglaClasse": "REsp", "ementa": "TAXA DE BALSA."}
    (tmp_path / "e.json").write_text(json.dumps([espelho | {"teseJuridica": thesis}]))
    lastro_command("index", "e.json", "-o", "e.db")
    row = {"source": "REsp 9.400.001", "claim": thesis, "citation": thesis}
    assert run("check", "a.jsonl", [row], "--index", "e.db")[0]["verdict"] == "supported"
