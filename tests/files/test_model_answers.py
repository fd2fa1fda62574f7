"""Answers as models write them. The source is fictional."""

import pytest

from lastro import InputError, check_many

CONTEXT = "Net sales were $777 million. Costs were $5 million."
PAIR = '{"claim": "Sales were $777 million.", "citation": "Net sales were $777 million"}'


def verdicts(answer):
    return [result.verdict for result in check_many([{"answer": answer, "context": CONTEXT}])]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("<think>Maybe $900 million? No.</think>\nSales were $777 million.", ["matched"]),
        ("Claim: Sales were $777 million.", ["matched"]),
        (f"```json\n[{PAIR}]\n```", ["matched"]),
        (f'Here you go:\n{{"claims": [{PAIR}]}}', ["matched"]),
        (f"[{PAIR.replace('Net sales were $777', 'Net sales were $787')}]", ["unsupported"]),
        (f"{PAIR}\nCosts were $9 million.", ["matched", "unsupported"]),
    ],
)
def test_reasoning_is_left_out_and_json_is_read(answer, expected):
    assert verdicts(answer) == expected


def test_reasoning_alone_is_no_answer():
    with pytest.raises(InputError):
        verdicts("<think>Maybe $900 million, or")
