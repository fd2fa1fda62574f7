import pytest

from lastro.languages import words_of_all_languages
from lastro.text.folding import Folded
from lastro.text.wording import Wording

LONG = "the board met in the morning and again at night " * 4


def test_every_note_is_dropped_from_the_end_of_a_long_quote():
    for note in words_of_all_languages("words", "quoter_notes"):
        if len(note) > 3:
            widest = note.replace(" ", " -  ") + "." * 9
            assert Wording(Folded(LONG + widest)).words == LONG.split(), note


@pytest.mark.parametrize("note", ["[sic]", "(grifei)", "<inaudible>", "[2]", "\n> ", "omissis"])
def test_a_note_is_dropped_from_the_middle_of_a_long_quote(note):
    assert Wording(Folded(f"{LONG}{note} {LONG}")).words == LONG.split() * 2


@pytest.mark.parametrize("mark", ["...", "…", ". . .", "[..]", "(omissis)"])
def test_an_elision_makes_two_pieces(mark):
    assert Wording(Folded(f"Sales rose {mark} in May.")).pieces() == [(0, 2), (2, 4)]
