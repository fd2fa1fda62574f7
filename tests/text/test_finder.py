import random

from lastro.text.finder import Finder


def test_it_finds_what_reading_every_text_finds():
    chance = random.Random(0)
    parts = ["up", "to", "$", "1", "52", "%", ".", "é", "9" * 30]
    texts = {str(n): "".join(chance.choices(parts, k=60)) for n in range(20)}
    finder, found = Finder(texts), 0
    for _ in range(500):
        text = chance.choice(list(texts.values()))
        starts = chance.sample(range(len(text)), chance.randint(1, 2))
        runs = [text[at : at + chance.randint(1, 40)] for at in starts]
        if chance.random() < 0.5:
            runs[0] = runs[0].replace("52", "1", 1)
        expected = [name for name, own in texts.items() if all(run in own for run in runs)]
        assert list(finder.holding(runs)) == expected
        found += bool(expected)
    assert 100 < found < 500
