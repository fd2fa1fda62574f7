"""Markup, the question and passages frame an answer's claims. All examples are fictional."""

import random
from types import SimpleNamespace

import pytest

import lastro

SOURCE = (
    "Quillon Mills reported its results. Revenue was $44 million in 2031. "
    "Revenue was $38 million in 2030. Net income was $6 million in 2031. "
    "The company employs 310 people."
)
# With "44" in the gap each is true. With "38", another year's, or "47", it is false.
SHAPES = {
    "heading": "## Revenue\n\nIt was ${} million in 2031.",
    "period in a heading": "## 2031\n\n- Revenue: ${} million\n- Net income: $6 million",
    "asserting heading": "## Revenue was ${} million in 2031\n\nThe company employs 310 people.",
    "lead-in": "Here are the results for 2031:\n\n- Revenue: ${} million\n- Net income: $6 million",
    "numbered": "1. Net income was $6 million in 2031.\n2. Revenue was ${} million in 2031.",
    "nested": "- Revenue:\n  - 2030: $38 million\n  - 2031: ${} million",
    "table": "| Measure | 2030 | 2031 |\n|---|---|---|\n| Revenue | $38 million | ${} million |",
    "table with a scale": "| Year | Revenue ($ millions) |\n|---|---|\n| 2031 | {} |",
    "bold": "**Revenue** was **${}** million in *2031*.",
    "link": "Revenue was ${} million in 2031 ([report](https://quillon.example/2029/77?p=12)).",
    "LaTeX": r"Revenue in 2031 was \(\${} \text{{ million}}\).",
    "JSON": '{{"2031": {{"revenue": "${} million", "net_income": "$6 million"}}}}',
    "fenced JSON": '```json\n{{"revenue_2031": "${} million", "employees": 310}}\n```',
    "footnote": "Revenue was ${} million in 2031.[^7]\n\n[^7]: Annual report, page 12.",
    "superscript": "Revenue was ${} million in 2031.²",
    "source line": "Revenue was ${} million in 2031.\n\nSource: annual report, p. 12",
    "pleasantries": "Great question! Revenue was ${} million in 2031. Let me know if that helps.",
    "thinking": "<think>Perhaps $99 million?</think>\nRevenue was ${} million in 2031.",
    "unopened thinking": "Perhaps $99 million?\n</think>\n\nRevenue was ${} million in 2031.",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_true_answer_passes_in_any_shape(shape):
    result = lastro.check_answer(SHAPES[shape].format(44), SOURCE)
    assert result.passed, result


@pytest.mark.parametrize("shape", SHAPES)
def test_another_years_figure_is_accused_in_any_shape(shape):
    result = lastro.check_answer(SHAPES[shape].format(38), SOURCE)
    assert [f.kind for claim in result.claims for f in claim.faults] == ["wrong_period"], result


@pytest.mark.parametrize("shape", SHAPES)
def test_a_false_figure_is_accused_at_its_place_in_any_shape(shape):
    answer = SHAPES[shape].format(47)
    result = lastro.check_answer(answer, SOURCE)
    assert result.verdict == "unsupported", result
    ((at, span),) = [(c.position.claim[0], f.span) for c in result.claims for f in c.faults]
    assert at + span.start <= answer.index("47") < at + span.end


def test_greetings_offers_and_plain_headings_are_no_claims():
    said = ["Revenue was $44 million in 2031.", "The company employs 310 people."]
    answer = f"Sure! 😀\n\n## Summary\n\n- {said[0]}\n- {said[1]}\n\nI hope this helps!"
    claims = lastro.check_answer(answer, SOURCE).claims
    assert [claim.claim for claim in claims] == said
    assert [answer[slice(*claim.position.claim)] for claim in claims] == said


@pytest.mark.parametrize(
    ("question", "answer", "faults"),
    [
        ("What was revenue in 2031?", "$44 million.", []),
        ("What was revenue in 2031?", "$6 million.", ["wrong_subject"]),
        ("What was revenue in 2031?", "$38 million.", ["wrong_period"]),
        ("What was revenue in 2031?", "It was $47 million.", ["wrong_value"]),
        ("What was revenue in 2030?", "**$38 million**", []),
        ("How many people does the company employ?", "310", []),
        # The answer's own words outrank the question's.
        ("What was revenue in 2031?", "Net income was $6 million in 2031.", []),
        # A fact repeated from the question.
        (
            "Did revenue exceed $25 million in 2031?",
            "Yes, revenue of $44 million exceeded $25 million.",
            [],
        ),
        (
            "What was revenue at the 12 mills in 2031?",
            "Revenue at the 12 mills was $44 million.",
            [],
        ),
        # A term in quotation marks that is attributed to no one.
        (None, 'Revenue, the "top line", was $44 million in 2031.', []),
        (None, 'The company said "we had a record year on every front".', ["quote_missing"]),
    ],
)
def test_the_question_frames_the_answer(question, answer, faults):
    result = lastro.check_answer(answer, SOURCE, question)
    assert [fault.kind for claim in result.claims for fault in claim.faults] == faults, result
    assert result.passed is not bool(faults), result


def test_a_question_does_not_back_its_own_premise():
    result = lastro.check_answer(
        "Revenue was $47 million in 2031.", SOURCE, "Was revenue $47 million in 2031?"
    )
    assert not result.passed, result


CHUNKS = [
    ("mills-31", "Quillon Mills, annual report 2031", "Revenue was $44 million."),
    ("mills-30", "Quillon Mills, annual report 2030", "Revenue was $38 million."),
    ("ferries-31", "Vantor Ferries, annual report 2031", "Revenue was $71 million."),
]
PASSAGES = {
    "text": lambda id, title, text: {"id": id, "title": title, "text": text},
    "content": lambda id, title, text: {"id": id, "title": title, "content": text},
    "metadata": lambda id, title, text: {
        "page_content": text,
        "metadata": {"id": id, "title": title},
    },
    "attributes": lambda id, title, text: SimpleNamespace(
        id=id, page_content=text, metadata={"title": title}
    ),
}


@pytest.mark.parametrize("form", PASSAGES)
def test_a_passages_title_frames_it_and_its_id_reaches_the_evidence(form):
    context = [PASSAGES[form](*chunk) for chunk in CHUNKS]

    def checked(figure, marker=""):
        answer = f"Quillon Mills had revenue of ${figure} million in 2031{marker}."
        (claim,) = lastro.check_answer(answer, context).claims
        return claim

    assert checked(44).verdict == "matched"
    assert {span.source for span in checked(44).evidence} == {"mills-31"}
    assert [fault.kind for fault in checked(38).faults] == ["wrong_period"]
    assert [fault.kind for fault in checked(71).faults] == ["wrong_subject"]
    cited, miscited = checked(44, " [mills-31]"), checked(44, " [ferries-31]")
    assert (cited.relations.claim_citation, cited.faults) == ("holds", ())
    assert (miscited.relations.claim_citation, miscited.verdict) == ("fails", "unsupported")


@pytest.mark.parametrize("seed", range(40))
def test_offsets_index_the_answer_the_claim_and_the_source(seed):
    chance = random.Random(seed)
    shapes = chance.sample(sorted(SHAPES), 3)
    parts = [SHAPES[shape].format(chance.choice([44, 38, 47, 6])) for shape in shapes]
    opening = chance.choice(["", "  \n", "Olá! 😀 ", "\ufeff", "Cafe\u0301 ﬁgures:\n\n"])
    answer = (opening + "\n\n".join(parts)).replace("\n", chance.choice(["\n", "\r\n"]))
    end = 0
    for claim in lastro.check_answer(answer, SOURCE).claims:
        assert claim.position.claim[0] >= end
        start, end = claim.position.claim
        assert answer[start:end] == claim.claim
        texts = {"claim": claim.claim, "source": SOURCE, "answer": answer}
        for finding in claim.findings:
            for span in filter(None, (finding.span, finding.evidence, *finding.operands)):
                assert texts[span.in_][span.start : span.end] == span.text, claim


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ('{"year": 2031, "revenue": "$44 million"}', "matched"),
        ('{"year": 2031, "revenue": "$38 million"}', "unsupported"),
        ('{"metric": "revenue", "value": "$6 million"}', "unsupported"),
        ("- Revenue\n  - 2030: $38 million\n  - 2031: $44 million", "matched"),
        ("- Revenue\n  - 2030: $44 million", "unsupported"),
    ],
)
def test_a_value_is_framed_by_its_siblings_and_an_item_by_its_parent(answer, verdict):
    assert lastro.check_answer(answer, SOURCE).verdict == verdict
