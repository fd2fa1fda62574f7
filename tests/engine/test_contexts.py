from lastro.answers.rows import Passage
from lastro.engine.cache import context_document


def one_round(count):
    return [context_document(Passage(f"Call {n} of {count}."), None, None) for n in range(count)]


def test_a_few_contexts_are_parsed_once():
    assert one_round(10) == one_round(10)


def test_many_contexts_in_turn_are_parsed_twice_at_most():
    _, second, third = (one_round(200) for _ in range(3))
    assert second == third


def test_a_context_that_does_not_return_is_let_go():
    assert one_round(100)[0] is not context_document(Passage("Call 0 of 100."), None, None)
