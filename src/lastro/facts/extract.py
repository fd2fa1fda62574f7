"""Find every fact in a text: one pass stops wherever a fact could start, and calls its reader."""

import re
from decimal import Context, localcontext
from functools import cache

from lastro.facts.damage import end_of_damage
from lastro.facts.moments import opening_words, read_moment
from lastro.facts.paraphrases import paraphrases, read_paraphrase
from lastro.facts.quantities import is_a_count_of_one, read_quantity
from lastro.facts.ranges import join_range
from lastro.facts.reading import QuantityReading
from lastro.facts.references.find import find_reference_spans, outside, references_in
from lastro.facts.scan import Scan
from lastro.facts.signs import code_before
from lastro.facts.sums import absorb
from lastro.facts.types import Fact
from lastro.facts.vocabulary import vocabulary
from lastro.text.patterns import any_of

# Our own context: the caller's precision must not round a figure.
_EXACT = Context(prec=60)
_ADDRESS_OPENERS = ("http", "https", "www")
_ADDRESS = re.compile(r"\S+")


class _FactOpeners:
    def __init__(self, language: str) -> None:
        words = vocabulary(language)
        parts = (phrase.split()[0] for phrase in words.lists["halves"] + words.lists["quarters"])
        self.numbers = frozenset({*words.numbers, *words.long_scales, *parts}) - set(
            words.lists["articles"]
        )
        self.calendar = frozenset(word for word in opening_words(language) if word.isalpha())
        self.paraphrases = frozenset(paraphrases(language))
        openers = any_of({*self.numbers, *self.calendar, *self.paraphrases, *_ADDRESS_OPENERS})
        # It consumes the character before the word, which lets `re` skip ahead quickly.
        self.pattern = re.compile(rf"[^a-z0-9](?=\d|({openers})(?![a-z])|([a-z]{{1,3}}+)\d)")


@cache
def _fact_openers(language: str) -> _FactOpeners:
    return _FactOpeners(language)


def read_facts(scan: Scan, *, with_doubtful: bool = False) -> list[Fact]:
    """The facts of a text, in order. `with_doubtful` adds paraphrases, and every "one"."""
    stops = _fact_openers(scan.language)
    references = find_reference_spans(scan)
    facts = references_in(references, with_headings=with_doubtful)
    readings: list[QuantityReading] = []
    resume = 0
    with localcontext(_EXACT):
        # With one character in front, a match's start is its word's position in the text.
        for stop in outside(stops.pattern.finditer(f" {scan.text}"), references):
            at, word = stop.start(), stop[1]
            if at < resume:
                continue
            if stop[2]:
                at += len(stop[2])
                if stop[2] not in scan.words.currencies and not code_before(scan, at):
                    continue
            elif word in _ADDRESS_OPENERS:
                resume = address.end() if (address := _ADDRESS.match(scan.text, at)) else at
                continue
            elif (
                (word is None or word in stops.calendar)
                and (moment := read_moment(scan, at))
                # "2000 milh?es" is no year.
                and not (moment[0].text.isdecimal() and end_of_damage(scan, moment[1], moment[1]))
            ):
                facts.append(moment[0])
                resume = moment[1]
                continue
            reading = read_quantity(scan, at) if word is None or word in stops.numbers else at
            if isinstance(reading, int):
                resume = reading
                if with_doubtful and word in stops.paraphrases:
                    worded = read_paraphrase(scan, at, word)
                    if worded:
                        facts.append(worded.finish(scan))
                continue
            resume = reading.end
            if readings:
                if not reading.damaged and absorb(scan, readings[-1], reading):
                    continue
                join_range(scan, readings[-1], reading)
            readings.append(reading)
        facts += (
            reading.finish(scan)
            for reading in readings
            if with_doubtful
            or reading.unit
            or not reading.doubtful
            or is_a_count_of_one(scan, reading)
        )
    facts.sort(key=lambda fact: fact.start)
    return facts
