"""One quantity written in two parts: "2 anos e 6 meses", "R$ 1 milhão e 200 mil"."""

from decimal import Decimal

from lastro.facts.numerals import ONE
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan

# How many of the second unit make one of the first.
_PARTS = {("year", "month"): 12, ("hour", "minute"): 60, ("minute", "second"): 60}
_LONGEST_LINK = 6
_HALF = Decimal("0.5")


def absorb(scan: Scan, first: QuantityReading, second: QuantityReading) -> bool:
    """Add the second reading to the first, if it is the rest of it. Returns whether it was."""
    if second.start - first.end > _LONGEST_LINK or second.bound or second.negative:
        return False
    lists = scan.words.lists
    link = scan.text[first.end : second.start].strip()
    after = scan.text[second.end : second.end + 24].lstrip(", ")
    # A comma joins only in "2 anos, 6 meses e 10 dias".
    listed = link == "," and after.startswith(f"{lists['conjunction']} ")
    if not (listed or link in ("", lists["conjunction"])) or first.numeral.step != ONE:
        return False
    pairing = tuple(lists["pair_words"])
    if scan.word_before(min(first.lead, first.start)) in pairing or after.startswith(pairing):
        return False
    joined = _add_units(first, second)
    if not joined and lists["scales_add_up"] and link != ",":
        joined = _add_scales(scan, first, second)
    if joined:
        first.end, first.per, first.counts = second.end, second.per, second.counts
    return joined


def _add_units(first: QuantityReading, second: QuantityReading) -> bool:
    if not first.unit or not second.unit or first.per or first.scale * second.scale != ONE:
        return False
    size = _PARTS.get((first.unit.name, second.unit.name), 0)
    if second.numeral.value >= size:
        return False
    total = first.numeral.value * size + second.numeral.value
    first.numeral = first.numeral._replace(value=total, step=second.numeral.step)
    first.unit = second.unit
    return True


def _add_scales(scan: Scan, first: QuantityReading, second: QuantityReading) -> bool:
    ends_in_its_scale = scan.word_before(first.end) in scan.words.long_scales
    if not ends_in_its_scale or second.start != second.numeral.start:
        return False
    # "R$ 1 milhão e 200 mil ações" is two things.
    if first.unit and (second.counts or second.unit not in (None, first.unit)):
        return False
    if second.scale == ONE or second.amount() >= first.scale:
        return False
    first.numeral = first.numeral._replace(
        value=first.numeral.value + second.amount() / first.scale,
        step=second.numeral.step * second.scale / first.scale,
    )
    first.unit = first.unit or second.unit
    return True


def add_a_half_after_the_unit(scan: Scan, reading: QuantityReading) -> None:
    """Add the half of "um ano e meio" or "two years and a half" to the reading."""
    found = scan.words.and_a_half.match(scan.text, reading.end)
    if found and reading.scale == ONE and reading.numeral.step == ONE:
        numeral = reading.numeral
        reading.numeral = numeral._replace(value=numeral.value + _HALF, step=_HALF / 5)
        reading.end = found.end()
