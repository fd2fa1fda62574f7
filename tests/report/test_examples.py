from lastro.report.cards import Card
from lastro.report.examples import Examples


def filled(size, groups=None):
    examples = Examples(lambda n: n % 3, groups)
    for n in range(size):
        examples.add(n, (("kind", str(n % 40)),), grave=n % 2 == 0)
    examples.add(-1, (("kind", "rare"),))
    return examples


def listed(examples):
    listing = examples.listing("", {}, lambda item: Card(str(item), ()))
    items = [int(card.key) for _, card in (*listing.cards, *listing.further_cards())]
    assert len(items) == listing.size
    return items


def test_every_grave_item_and_rare_kind_is_listed_by_rank_and_then_as_it_came():
    items = listed(filled(20_000))
    assert {*range(0, 20_000, 2), -1} <= set(items) and len(items) < 11_000
    assert items[:-1] == sorted(items[:-1], key=lambda n: (n % 3, n))


def test_memory_stops_growing_however_many_groups_there_are():
    examples = filled(20_000, lambda n: (("by.id", str(n)),))
    assert len(list(examples)) == 3001 and -1 in listed(examples)


def test_a_small_run_is_kept_whole():
    assert len(listed(filled(999))) == 1000
