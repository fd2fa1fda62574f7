"""A table holds a field's name, its gold, and the answers that earn each outcome."""

import pytest

import lastro


def cases(field, gold, **answers):
    return [(field, gold, answer, outcome) for outcome, own in answers.items() for answer in own]


def outcome_test(*tables):
    rows = [row for table in tables for row in table]

    @pytest.mark.parametrize(("field", "gold", "answer", "outcome"), rows, ids=str)
    def test(field, gold, answer, outcome):
        result = lastro.grade({field: answer}, {field: gold}, language="pt")[field]
        assert (result.outcome, bool(result.reasons)) == (outcome, True), (result, result.type)

    return test
