"""What follows a figure: its scale, its unit and the period of a rate."""

import re
from decimal import Decimal

from lastro.facts.numerals import ONE
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan
from lastro.facts.vocabulary import Unit
from lastro.text.patterns import as_listed

_HALF = Decimal("0.5")
_COOKING_HEAT = range(100, 600)
_WEIGHING_REACH = 32
_COUNTED_IN_CRORES = ("INR", "PKR", "BDT", "NPR", "LKR")
_FIGURE_IN_BRACKETS = re.compile(r"\s?\(\d[\d.,]{0,12}\s?([a-z]+)\)")
_WEAK_RATE = re.compile(r"[a-z.]+")


def read_tail(scan: Scan, reading: QuantityReading, at: int) -> re.Match[str]:
    """Give the reading the scale, unit and rate at `at`. Returns the match of all that follows."""
    words = scan.words
    tail = words.tail.match(scan.text, at)
    assert tail
    if tail["bound"]:
        reading.bound = words.bounds[as_listed(tail["bound"])][0]
    if tail.end() == at:
        return tail
    if tail["scale"]:
        if not _is_a_scale(scan, reading, tail):
            return tail
        reading.scale = words.scales[tail["scale"]]
        reading.end = tail.end("scale")
        if tail["second_scale"]:
            reading.scale *= words.scales[tail["second_scale"]]
            reading.end = tail.end("second_scale")
    if tail["half"]:
        _add_a_half(scan, reading, tail)
    if tail["unit"] and (unit := _unit(scan, reading, tail)):
        reading.unit, reading.end = unit, tail.end("unit")
    # After a bare figure, "a.m." is a time and "monthly" starts a name: "slide 4 monthly sales".
    if (per := tail["per"]) and (reading.unit or tail["scale"] or not _WEAK_RATE.fullmatch(per)):
        reading.per, reading.end = words.rates[as_listed(per)], tail.end("per")
    return tail


def _is_a_scale(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> bool:
    """Whether it is a scale. A letter that is a length or a weight becomes the reading's unit."""
    short, at = tail["scale"], tail.start("scale")
    if short in ("cr", "crs"):  # Beside other money, or in capitals, it is a credit.
        if reading.unit:
            return reading.unit.name in _COUNTED_IN_CRORES
        return not scan.written(at + 1).isupper()
    if len(short) > 1 and short != "mm":
        return True
    if reading.numeral.spelled or scan.text.startswith(("'", "/"), tail.end("scale")):
        return False
    if reading.unit or (tail["unit"] and scan.words.units[as_listed(tail["unit"])].kind == "money"):
        return True
    capital, glued = scan.written(at).isupper(), at == reading.numeral.end
    if (
        short == "k"
        or (capital and short != "t")
        or (glued and short in scan.words.lists["glued_scales"])
    ):
        return True
    if short != "b":
        reading.unit, reading.end = Unit("number", short), tail.end("scale")
    return False


def _add_a_half(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> None:
    half = _HALF
    reading.end = tail.end("half")
    if tail["half_scale"]:
        size, reading.end = scan.words.scales[tail["half_scale"]], tail.end("half_scale")
        if tail["scale"]:
            half *= size / reading.scale
        else:
            reading.scale = size
    reading.numeral = reading.numeral._replace(value=reading.numeral.value + half, step=half / 5)


def _unit(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> Unit | None:
    words, written = scan.words, as_listed(tail["unit"])
    unit = words.units[written]
    if reading.unit:
        # "$5 million Canadian dollars" names the currency twice, the second time better.
        restates = unit.kind == "money" and reading.unit.name == "USD" and written[0].isalpha()
        return unit if restates else None
    if (
        tail["of"]
        and not tail["scale"]
        and reading.numeral.value < 10**6
        and not reading.numeral.fraction
    ):
        return None
    if written in words.lists["units_after_a_scale"] and not tail["scale"]:
        return None
    if written in words.lists["weights"] and _is_a_weight(scan, reading, tail):
        return Unit("number", "lb")
    if written in words.loose_points:
        after = scan.text[tail.end("unit") + 1 : tail.end("unit") + 24]
        if reading.amount() >= 100 or after.startswith(tuple(words.lists["not_points"])):
            return None
    numeral = reading.numeral
    if written == "g":  # "5G" is a network, in any case of letter
        glued = tail.start("unit") == numeral.end and numeral.value in range(2, 7)
        return None if glued or scan.written(tail.start("unit")).isupper() else unit
    if written == "f":  # "350F" is an oven, and "20-F" a form
        hyphen = scan.text[tail.start("unit") - 1] == "-"
        return unit if numeral.value in _COOKING_HEAT and not hyphen else None
    if numeral.spelled and numeral.value == ONE and not tail["scale"]:
        idiom = written in words.lists["after_an_idiom_of_one"]
        if idiom and unit.kind != "money" and not is_stressed(scan, numeral.start):
            return None
    return unit


def _is_a_weight(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> bool:
    """Whether pounds are no money: "5 pounds of flour", "4,300 pounds (1,950 kg)"."""
    lists = scan.words.lists
    before = scan.text[max(0, reading.start - _WEIGHING_REACH) : reading.start].split()
    if tail["next"] in lists["of"] or not set(before).isdisjoint(lists["weighing"]):
        return True
    aside = _FIGURE_IN_BRACKETS.match(scan.text, tail.end("unit"))
    return bool(aside and aside[1] in lists["measures"]["kg"])


def is_stressed(scan: Scan, at: int) -> bool:
    """Whether a word such as "only" or "apenas" shows the "one" at `at` to be a count."""
    return scan.word_before(at) in scan.words.lists["before_a_count_of_one"]
