from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from lastro.grading.answers import grade_answer
from lastro.grading.results import Reason

seeded = settings(max_examples=200, derandomize=True, deadline=None)
PIECES = [
    *("Nairobi", "Marie", "Curie", "not", "or", "and", "the", "I", "II", "5", "-5", "1969", "$3"),
    *(
        "May 3",
        "I don't know",
        "não",
        "नैरोबी",
        "लाख",
        "ロンドン",
        "不是",
        ",",
        ".",
        "(",
        ")",
        "[1]",
    ),
    *("yes", "answer is", "Jr.", "New", "Niger", "\n", "but"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=7).map(" ".join)
numbers = st.integers(-(10**6), 10**6)


@seeded
@given(texts, st.lists(texts, max_size=3), st.none() | texts)
def test_every_grade_explains_itself(answer, gold, question):
    grade = grade_answer(answer, gold, question=question)
    assert grade.reasons
    assert set(grade.reasons) <= set(get_args(Reason))
    assert grade.alias is None or grade.alias in gold
    assert grade.span is None or answer[grade.span.start : grade.span.end] == grade.span.text


@seeded
@given(texts.filter(str.strip))
def test_the_gold_itself_is_exact(gold):
    assert grade_answer(gold, [gold]).outcome == "exact"


@seeded
@given(numbers, st.integers(-2, 2), st.sampled_from(["0123456789", "०१२३४५६७८९", "٠١٢٣٤٥٦٧٨٩"]))
def test_a_whole_number_is_right_only_by_value(gold, error, digits):
    answer = str(gold + error).translate(str.maketrans("0123456789", digits))
    assert grade_answer(answer, [str(gold)]).correct == (error == 0)
