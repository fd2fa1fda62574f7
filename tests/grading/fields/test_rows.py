from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lastro
from lastro.grading.graded import FieldReason
from lastro.grading.results import Reason
from lastro.languages import table


def outcomes(answer, gold, **options):
    return {name: result.outcome for name, result in lastro.grade(answer, gold, **options).items()}


def test_a_short_answer_gives_one_frozen_result_that_prints_well():
    result = lastro.grade("PARIS", ["Lutetia", "Paris"])
    assert repr(result) == "variant (case): 'PARIS' for ['Lutetia', 'Paris']"
    with pytest.raises(AttributeError):
        result.outcome = "wrong"


def test_fields_pair_by_name_however_it_is_written_and_nest():
    gold = {"data_julgamento": "2020-03-04", "partes": {"uf": "PR"}, "multa": None, "valor": 7}
    answer = {"Data do Julgamento": "04/03/2020", "partes": {"uf": "PA"}, "multa": {"x": 1}, "y": 2}
    assert outcomes(answer, gold) == {
        "data_julgamento": "variant",
        "partes.uf": "wrong",
        "multa": "wrong",
        "valor": "abstained",
        "y": "undecided",
    }


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ('Here it is:\n```json\n{"n": 7}\n```', "exact"),
        ("I don't know.", "abstained"),
        (None, "abstained"),
        ("{}", "abstained"),
        ('{"n": 7', "undecided"),
    ],
)
def test_a_reply_in_place_of_an_object(reply, outcome):
    assert outcomes(reply, {"n": 7}) == {"n": outcome}


def test_a_date_that_reads_two_ways_is_not_guessed():
    pair = {"x": "03/07/2019"}, {"x": "2019-07-03"}
    found = [outcomes(*pair, language=language)["x"] for language in (None, "pt", "en")]
    assert found == ["undecided", "variant", "wrong"]


def test_the_user_sets_types_and_synonyms():
    fields = {
        "types": {"quem": "judge", "nota": "ignore", "grau": "label", "dia": "date"},
        "synonyms": {"tributos": {"IRPJ": ["imposto de renda da empresa"], "IRPF": []}},
    }
    gold = {"quem": "Ana Lima Prado", "nota": "a", "grau": "alto", "dia": "ontem"}
    answer = {"quem": "Min. Ana Prado", "nota": "b", "grau": "altos", "dia": "hoje"}
    gold["tributos"], answer["tributos"] = ["IRPJ", "PIS"], ["PIS", "Imposto de Renda da Empresa"]
    assert outcomes(answer, gold, fields=fields) == {
        "quem": "variant",
        "grau": "wrong",
        "dia": "undecided",
        "tributos": "variant",
    }


def test_a_set_names_what_is_missing_and_extra():
    result = lastro.grade({"x": ["PIS", "IPI"]}, {"x": ["PIS", "COFINS"]})["x"]
    assert (result.missing, result.extra) == (("COFINS",), ("IPI",))


def test_a_judge_settles_a_translated_field():
    class Agrees:
        def are_translations(self, pairs):
            return [True] * len(pairs)

    pair = {"colour": "красный"}, {"colour": "red"}
    assert [outcomes(*pair, judge=judge)["colour"] for judge in (None, Agrees())] == [
        "undecided",
        "variant",
    ]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_streams_the_same_results_from_endless_input(pool):
    def rows():
        return ({"gold": {"n": 7}, "answer": {"n": n}} for n in count())

    alone = list(islice(lastro.grade_many(rows()), 70))
    with pool(2) as executor:
        pooled = lastro.grade_many(rows(), executor=executor)
        assert list(islice(pooled, 70)) == alone
        pooled.close()
    assert [result.key for result in alone if result.correct] == ["8#n"]


def test_every_reason_has_words():
    assert set(table("en", "messages/reasons")) == {*get_args(Reason), *get_args(FieldReason)}


NAMES = st.sampled_from(["x", "processo", "data", "valor", "relator", "orgao", "uf", "resultado"])
PIECES = st.sampled_from(
    ["REsp", "1.234", "/", "PR", "art.", "5º", "CTN", "não", "provido", "1ª", "Turma", "Min.",
     "Ana", "R$", "2018", "03/04/2019", "e", "ou", ",", ";", "(", ")", "-", "%", "Súmula", "7",
     "१२", "10:30"]
)  # fmt: skip
SCALARS = st.lists(PIECES, max_size=5).map(" ".join) | st.none() | st.floats() | st.text(max_size=9)
VALUES = SCALARS | st.lists(SCALARS | st.dictionaries(NAMES, SCALARS, max_size=2), max_size=3)


@given(NAMES, VALUES, VALUES)
def test_any_two_values_get_an_outcome_and_a_value_is_its_own_gold(name, answer, gold):
    result = lastro.grade({name: answer}, {name: gold})[name]
    assert result.outcome and result.reasons
    assert lastro.grade({name: gold}, {name: gold})[name].outcome == "exact"


@given(NAMES, st.integers(1, 10**9), st.integers(1, 10**9))
def test_no_other_number_is_accepted(name, one, other):
    for form in ("{}", "R$ {},00", "REsp {}/PR", "art. {} do CTN", "{}%"):
        result = lastro.grade({name: form.format(one)}, {name: form.format(other)})[name]
        assert result.correct == (one == other)
