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
        runs = [text[at : at + chance.randint(1, 60)] for at in starts]
        if chance.random() < 0.5:
            runs[0] = runs[0].replace("52", "1", 1)
        expected = [name for name, own in texts.items() if all(run in own for run in runs)]
        assert list(finder.holding(runs)) == expected
        found += bool(expected)
    assert 100 < found < 500


def test_a_quote_with_no_figure_is_sought_in_few_texts():
    class Counting(dict):
        reads = 0

        def __getitem__(self, name):
            self.reads += 1
            return super().__getitem__(name)

    chance = random.Random(0)
    texts = Counting({str(n): "".join(chance.choices("abcdefgh", k=200)) for n in range(500)})
    assert list(Finder(texts).holding([texts.get("7")[50:80]])) == ["7"]
    assert texts.reads < 5
