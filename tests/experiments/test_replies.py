import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.experiments.choices import letter_chosen
from lastro.experiments.replies import read_claims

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
    ],
)
def test_a_reply_is_json_prose_or_broken(reply, form, claims):
    reading = read_claims(reply, 'Reply {"claim": "your answer"}')
    assert (reading.form, [(c.text, c.quotes) for c in reading.claims]) == (form, claims)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["claims", "claim", "citation", "text"]), inner)
    ),
)


@given(values, st.integers(0, 200))
def test_only_a_broken_reply_has_no_claims(value, cut):
    reading = read_claims(json.dumps(value)[:cut])
    assert bool(reading.claims) == (reading.form != "broken")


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
    ],
)
def test_a_letter_is_read_only_when_one_is_chosen(reply, place):
    assert letter_chosen(reply, ["Red", "Green", "Blue sky"]) == place
