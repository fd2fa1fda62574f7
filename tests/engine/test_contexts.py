import gc
import weakref

from lastro.answers.rows import Passage
from lastro.documents.store import BoundedCache
from lastro.engine.cache import context_document


def one_round(count):
    return [context_document(Passage(f"Call {n} of {count}."), None, None) for n in range(count)]


def test_a_few_contexts_are_parsed_once():
    assert one_round(10) == one_round(10)


def test_passages_in_use_are_parsed_once_however_many():
    assert one_round(1000) == one_round(1000)


def test_many_contexts_in_turn_are_parsed_twice_at_most():
    one_round(900)
    second = [weakref.ref(document) for document in one_round(900)]
    gc.collect()
    assert [own() for own in second] == one_round(900)


def test_a_context_that_does_not_return_is_let_go():
    first = weakref.ref(one_round(100)[0])
    gc.collect()
    assert first() is None


def test_a_round_just_over_the_budget_still_finds_most_of_its_entries():
    cache, misses = BoundedCache(250), 0
    for turn in range(10):
        for key in range(260):
            if cache.get(key) is None:
                cache.put(key, "parsed", 1)
                misses += turn > 0
    assert 0 < misses < 9 * 260 / 5
    assert sum(cache.get(key) is not None for key in range(260)) == 250
