"""Words that stand for a figure without being one: "quinquenal", "a third of"."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from lastro.facts.numerals import FRACTION_PLACES, ONE, Numeral, ratio
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan
from lastro.facts.signs import lead_at, read_bound
from lastro.facts.vocabulary import Unit
from lastro.languages import table
from lastro.text.patterns import GAP, any_of

_REACH = 24


class _Phrase(NamedTuple):
    # It reads backwards from the word.
    before: re.Pattern[str]
    after: re.Pattern[str]
    value: Decimal
    unit: Unit | None


@cache
def paraphrases(language: str) -> dict[str, list[_Phrase]]:
    """The phrases, by the word at which each is noticed."""
    words = table(language, "quantities")
    found: dict[str, list[_Phrase]] = {}
    for phrase, meaning in words["paraphrases"].items():
        before, word, after = re.split(r"[\[\]]", phrase) if "[" in phrase else ("", phrase, "")
        figure, _, unit = meaning.partition(" ")
        numerator, _, denominator = figure.partition("/")
        other_sense = "" if unit else rf"(?!{GAP}{any_of(words['not_after_a_part'])}\b)"
        found.setdefault(word, []).append(
            _Phrase(
                re.compile(rf"{before[::-1].replace(' ', GAP)}(?![a-z])"),
                re.compile(rf"{after.replace(' ', GAP)}\b{other_sense}"),
                ratio(int(numerator), int(denominator)) if denominator else Decimal(figure),
                Unit("number", unit) if unit else None,
            )
        )
    return found


def read_paraphrase(scan: Scan, at: int, word: str) -> QuantityReading | None:
    """The quantity that the word at `at` stands for, if its context gives it that sense."""
    text, end = scan.text, at + len(word)
    for phrase in paraphrases(scan.language)[word]:
        if not phrase.after.match(text, end):
            continue
        if not (before := phrase.before.match(text[max(0, at - _REACH) : at][::-1])):
            continue
        start, is_a_part = at - before.end(), phrase.unit is None
        if is_a_part and scan.word_before(start) in scan.words.lists["not_before_a_part"]:
            continue
        step = FRACTION_PLACES if is_a_part else ONE.scaleb(int(phrase.value.as_tuple().exponent))
        numeral = Numeral(phrase.value, step, start, end, spelled=True, fraction=is_a_part)
        lead = lead_at(scan, start)
        reading = QuantityReading(numeral, start - lead.end(), start, end, ONE, phrase.unit)
        reading.paraphrase = True
        if lead["bound"]:
            read_bound(scan, reading, lead)
        return reading
    return None
