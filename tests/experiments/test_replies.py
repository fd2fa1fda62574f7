import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.experiments.replies import read_claims
from lastro.grading.choices import place_chosen

PAIR = '{"claim": "Sales were $5.", "citation": "We sold $5."}'
READ = [("Sales were $5.", ("We sold $5.",))]
DECLINED = [("", ())]


@pytest.mark.parametrize(
    ("reply", "form", "claims"),
    [
        (f'{{"claims": [{PAIR}]}}', "json", READ),
        (f'Sure!\n```json\n{{"claims": [{PAIR}]}}\n```\nAnything else?', "json", READ),
        (f"[{PAIR}]", "json", READ),
        (PAIR, "json", READ),
        (f'{{"claims": [{PAIR},],}}', "json", READ),
        (PAIR.replace('"', "'"), "json", READ),
        ('{"Afirmação": "Sales were $5.", "Citação": ["We sold $5."]}', "json", READ),
        ('{"claims": ["Sales were $5."]}', "json", [("Sales were $5.", ())]),
        ('{"claims": []}', "json", DECLINED),
        ('{"claims": null}', "json", DECLINED),
        ("[]", "json", DECLINED),
        ('{"claims": [{"claim": "N/A", "citation": "N/A"}]}', "json", DECLINED),
        ('{"claim": "Não consta.", "citation": "Não consta"}', "json", [("Não consta.", ())]),
        ("Sales were $5.", "prose", [("Sales were $5.", ())]),
        ('Sales were $5. {"claims": []}', "prose", [("Sales were $5.", ())]),
        ('{"claims": [{"claim": "Sales were $5.", "cita', "broken", []),
        ('"claim": "Sales were $5."', "broken", []),
        ('{"sales": 5}', "broken", []),
        ('{"claims": [{"claim": {"a": 1}}]}', "broken", []),
        ('{"claims": [{"claim": "your answer", "citation": "x"}]}', "broken", []),
        ('{"claim": "\\ud800"}', "broken", []),
        (PAIR.replace("citation", "evidence"), "json", READ),
        ('{"claim": "Sales were $5.", "source": "call.txt"}', "json", [("Sales were $5.", ())]),
        (f'{{"response": {{"claims": [{PAIR}]}}}}', "json", READ),
        ('{"claims": ["Sales were $5."], "citations": ["We sold $5."]}', "json", READ),
        ('{"answer": "$5", "claims": []}', "json", [("$5", ())]),
        (f'{{"claims": []}}\nWait, it is there: {PAIR}', "json", READ),
        (f'Like {{"claim": "your answer"}}: {PAIR}\n{PAIR}', "json", READ),
        (
            f"{PAIR}\n{PAIR.replace('5', '6')}",
            "json",
            [*READ, ("Sales were $6.", ("We sold $6.",))],
        ),
        ('{"claims": []} or {"claims": [{"claim": "Sal', "broken", []),
        ('{"claims": []}\nSales were $5.', "prose", [("Sales were $5.", ())]),
        ('For Q3 2031:\n```json\n{"claims": []}\n```', "json", DECLINED),
        ('{"claim": "I do not know.", "citation": "No match."}', "json", [("I do not know.", ())]),
        ("Claim: Sales were $5.\nCitation: We sold $5.\n\nAnything else?", "prose", READ),
        ('1. **Claim**: Sales were $5.\n   - **Quote:** *"We sold $5."*', "prose", READ),
        ("Citação: We sold $5.\nAfirmação: Sales were $5.", "prose", READ),
        ("**Claim:** None\n**Citation:** N/A", "prose", DECLINED),
        ("claims: []", "prose", DECLINED),
        ("None", "prose", DECLINED),
        ("```json\n```", "broken", []),
    ],
)
def test_a_reply_is_json_prose_or_broken(reply, form, claims):
    parsed = read_claims(reply, 'Reply {"claim": "your answer"}')
    assert (parsed.form, [(c.text, c.quotes) for c in parsed.claims]) == (form, claims)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["claims", "claim", "citation", "text"]), inner)
    ),
)


@given(values, st.integers(0, 200))
def test_only_a_broken_reply_has_no_claims(value, cut):
    parsed = read_claims(json.dumps(value)[:cut])
    assert bool(parsed.claims) == (parsed.form != "broken")


@pytest.mark.parametrize(
    ("reply", "place"),
    [
        ("B", 1),
        ("b.", 1),
        ("**C**", 2),
        ("(A) Red", 0),
        ("C. Blue sky", 2),
        ("The answer is B.", 1),
        ("Resposta: C", 2),
        ("A alternativa correta é a B.", 1),
        ("blue sky", 2),
        ("A cat is my answer.", None),
        ("The answer is a colour.", None),
        ("I don't know", None),
        ("A or B", None),
        ("A, B", None),
        ("A. Red\nB. Green\nC. Blue sky", None),
        ("Z", None),
        ("I'd go with B.", 1),
        ("The answer is $\\boxed{B}$", 1),
        ('{"answer": "B"}', 1),
        ("The answer is B because it is green. Option A, red, is wrong.", 1),
        ("B. Green\n\nWhy:\nA. is wrong\nC. is wrong", 1),
        ("A. Red\n\nB. Green", None),
        ("The answer is Green.", 1),
        ("Not option A. I don't know.", None),
    ],
)
def test_a_letter_is_read_only_when_one_is_chosen(reply, place):
    assert place_chosen(reply, ["Red", "Green", "Blue sky"]) == place


@pytest.mark.parametrize(
    ("reply", "place"),
    [
        ("A. I have no comment", 0),
        ("I have no comment.", 0),
        ("B. No, only some are Orrerians", 1),
        ("(B) No, only some are", 1),
        ("C - A carp that swims", 2),
        ("The answer is M.", 12),
    ],
)
def test_a_choice_may_read_as_a_refusal_be_cut_short_or_come_after_j(reply, place):
    choices = ["I have no comment", "No, only some are Orrerians.", "A carp that swims up is tired"]
    assert place_chosen(reply, [*choices, *(f"Town {n}" for n in range(10))]) == place
