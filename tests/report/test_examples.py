from lastro.report.cards import Card
from lastro.report.examples import Examples


def listing(size):
    examples = Examples()
    for n in range(size):
        examples.add(n, (("kind", str(n % 40)),), grave=n % 2 == 0)
    examples.add("last", (("kind", "rare"),))
    return examples.listing("", {}, lambda item: Card(str(item), ()))


def test_what_is_kept_stops_growing_while_all_is_counted():
    small, large = listing(20_000), listing(100_000)
    assert len(small.cards) == len(large.cards) < 3000
    assert sum(large.kinds.values()) == 100_001
    assert large.cards[-1][1].key == "last"


def test_a_small_run_is_kept_whole():
    assert len(listing(999).cards) == 1000
