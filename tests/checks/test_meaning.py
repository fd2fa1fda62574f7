"""What a judge is asked. The texts are fictional."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.answers.rows import Settings
from lastro.engine.pipeline import Pipeline
from lastro.files.claims import parse_claim_row
from lastro.files.fields import Fields

FILLER = " ".join(f"Weather in region {chr(65 + n % 26) * 3} stayed mild." for n in range(300))


def prepared(room=1000, **row):
    return (
        Pipeline(Settings(), max_evidence_chars=room)
        .prepare(parse_claim_row(1, Fields(row)))
        .claims[0]
    )


def asked(**row):
    (point,) = prepared(**row).points
    return point.cited or point.sourced


def test_evidence_is_gathered_from_the_far_ends_of_a_long_source():
    source = f"Orrery makes telescopes. {FILLER} Its Leeds factory closed."
    question = asked(claim="The telescope maker Orrery closed a factory in Leeds.", context=source)
    assert question.premise.startswith("Orrery makes telescopes.")
    assert question.premise.endswith("Its Leeds factory closed.")
    assert len(question.premise) < 200
    assert all(source[e.span.start : e.span.end] == e.text for e in question.evidence)


def test_a_judge_with_room_gets_the_surroundings_too():
    source = f"{FILLER} Orrery closed a factory. The plan was later dropped. {FILLER}"
    question = asked(room=3000, claim="Orrery shut a factory.", context=source)
    assert "Orrery closed a factory. The plan was later dropped." in question.premise
    assert not question.sees_all
    short = f"{FILLER[:1000]} Orrery closed a factory. {FILLER[:1000]}"
    assert asked(room=3000, claim="Orrery shut a factory.", context=short).sees_all
    assert not asked(claim="Orrery shut a factory.", context=short).sees_all


def test_a_citation_is_read_whole_and_with_what_its_pronoun_needs():
    source = f"{FILLER} Ana Reis joined us. She has not resigned from the board. {FILLER}"
    question = asked(claim="Reis left.", citation="She has not resigned", context=source)
    assert question.relation == "claim_citation"
    assert question.premise == "Ana Reis joined us. She has not resigned from the board."


def test_the_source_is_read_with_the_cited_sentence_in_it():
    quote = "We repurchased shares."
    row = {"claim": "Stock was bought back.", "citation": quote, "context": f"{FILLER} {quote}"}
    assert quote in prepared(**row).points[0].sourced.premise


def test_a_sentence_keeps_its_speaker():
    source = f"Ana Reis: Thanks. {FILLER} Demand is soft.\nBo Lima: Costs are steady."
    premise = asked(claim="Demand looks soft.", context=source).premise
    assert premise.startswith("Ana Reis: ")
    assert "Demand is soft." in premise


def test_json_is_read_as_named_values():
    data = {
        "name": "Café Lua",
        "Parking": {"valet": False},
        "OutdoorSeating": True,
        "notes": FILLER,
    }
    question = asked(
        claim="Café Lua has valet parking and outdoor seating.", context=json.dumps(data)
    )
    assert question.premise.startswith("name: Café Lua. Parking valet: no. Outdoor Seating: yes.")
    assert question.evidence[1].span.text == "false"


@pytest.mark.parametrize(
    ("claim", "statement"),
    [
        ("According to passage 1, the plant closed [1].", "The plant closed."),
        ("The article states that the plant closed.", "The plant closed."),
        ("O STJ entende que a multa é devida.", "A multa é devida."),
        ("A multa é devida, como já assentou o STJ:", "A multa é devida"),
        ("O STJ não entende que a multa é devida.", None),
        ("O Tribunal de origem entendeu que a multa é devida.", None),
        ("Sales came to $1,520 million.", "Sales came to $1.52 billion."),
        ("Sales topped more than $1.5 billion.", None),
    ],
)
def test_the_judge_reads_what_is_asserted_in_the_sources_spelling(claim, statement):
    question = asked(claim=claim, context="Sales were $1.52 billion. The plant closed.")
    assert question.statement == (statement or claim)


def test_a_cell_is_read_with_its_row_and_column():
    table = "(in millions)\n\n| | 2031 | 2030 |\n|---|---|---|\n| Backlog | $410 | $385 |"
    question = asked(claim="Backlog stood at $410 million in 2031.", context=table)
    assert "Backlog, 2031 = $410 (in millions)." in question.premise


def test_a_sentence_comes_with_what_frames_it_and_what_takes_it_back():
    stem = f"{FILLER}\n\nThe outlook does not assume:\n- A quick settlement\n- The port reopens\n"
    assert "does not assume:" in asked(claim="The port is reopening.", context=stem).premise
    source = f"{FILLER} The kiln is insured. Is that so? Sorry, I misspoke. {FILLER}"
    assert "Sorry, I misspoke." in asked(claim="The kiln has insurance.", context=source).premise


def test_a_terse_claim_is_read_with_its_question_and_a_vague_one_with_its_heading():
    source = "Lenses sold well. Mirrors sold badly. We kept the dividend."
    reply = asked(answer="Yes.", question="Was the dividend kept?", context=source)
    assert reply.hypothesis == "Was the dividend kept? Yes."
    under = asked(answer="## Mirrors\n\nDemand was very strong.", context=source)
    assert under.hypothesis == "Mirrors: Demand was very strong."


def test_a_period_named_earlier_is_left_to_the_rules():
    quote = "Diluted earnings per share were $1.07."
    source = f"Welcome to our fourth quarter call. {quote}"
    question = asked(claim="In Q4, earnings per share were $1.07.", citation=quote, context=source)
    assert question.statement == "Earnings per share were $1.07."


def test_each_sentence_of_a_claim_is_asked_apart_and_it_all_pickles():
    pending = prepared(claim="The plant closed. Prices rose.", context="The plant closed.")
    assert [point.sourced.span.text for point in pending.points] == [
        "The plant closed.",
        "Prices rose.",
    ]
    assert pickle.loads(pickle.dumps(pending)) == pending


def test_nothing_is_prepared_without_a_judge():
    assert not prepared(room=None, claim="The plant closed.", context="A plant closed.").points


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('a B.\\"\n{:é😀'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('aB_":'), inner),
)


@given(st.text("ab A.;:\n") | VALUES.map(json.dumps), st.sampled_from([2, 150]))
def test_evidence_is_in_order_and_of_bounded_length(text, times):
    for source in (text, text * times):
        for point in prepared(claim="Ab and Ba closed.", context=[source]).points:
            spans = point.sourced.core
            assert all(source[span.start : span.end] == span.text for span in spans)
            assert [span.start for span in spans] == sorted(span.start for span in spans)
            assert sum(len(e.text) for e in point.sourced.evidence if e.is_core) <= 1000
