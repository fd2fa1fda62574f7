"""The two ends of a range share what only one of them writes: "$1.2 to $1.4 billion"."""

from decimal import Decimal

from lastro.facts.numerals import ONE
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan

_THOUSAND = Decimal(1000)
_LONGEST_LINK = 20


def join_range(scan: Scan, first: QuantityReading, second: QuantityReading) -> None:
    """Complete both readings, if they are the ends of a range or neighbours in a list."""
    if second.lead - first.end > _LONGEST_LINK or not second.numeral.value:
        return
    between = scan.text[first.end : second.start]
    if second.dashed and not between.strip() and second.numeral.value >= first.numeral.value:
        # "5% -6%" is a range that was typed unevenly.
        second.negative, second.start, between = False, second.start + 1, "-"
    link = scan.words.link.fullmatch(between) or scan.words.link.fullmatch(
        scan.text, first.end, max(first.end, second.lead)
    )
    if not link or (first.unit and second.unit and first.unit != second.unit):
        return
    if first.doubtful and second.numeral.value > 10:
        return
    if link["list"] and not _is_a_pair(scan, first, second):
        return
    first.damaged |= second.damaged
    _share_scale(first, second)
    _share_unit(first, second)
    if first.unit == second.unit:
        first.per = first.per or second.per
        if first.bound == "about" and second.bound is None:
            second.bound = "about"


def _are_close_in_size(one: Decimal, other: Decimal) -> bool:
    return one <= 5 * other and other <= 5 * one


def _is_a_pair(scan: Scan, first: QuantityReading, second: QuantityReading) -> bool:
    """Whether two listed figures share a unit: "5 or 6 percent", not "$2.50 and $3 billion"."""
    pairing = scan.words.lists["pair_words"]
    after = scan.text[second.end : second.end + 24].lstrip(", ")
    if scan.word_before(min(first.lead, first.start)) in pairing or after.startswith(
        tuple(pairing)
    ):
        return True
    bare = first.unit is None and first.scale == ONE
    return bare and _are_close_in_size(first.numeral.value, second.numeral.value)


def _share_scale(first: QuantityReading, second: QuantityReading) -> None:
    low, high = first.numeral.value, second.numeral.value
    if first.scale != ONE or second.scale == ONE or low >= _THOUSAND:
        return
    if first.unit and first.unit.kind != "money":
        return
    # "$0.25 to 3 million holders" is no range: the two differ both in size and in unit.
    if _are_close_in_size(low, high) or (low < high and first.unit in (None, second.unit)):
        first.scale = second.scale
    elif low >= 100 and low >= 50 * high and second.scale > 10**6:
        first.scale = second.scale / _THOUSAND  # "$900 to $1.1 billion"


def _share_unit(first: QuantityReading, second: QuantityReading) -> None:
    low, high = first.numeral.value * first.scale, second.numeral.value * second.scale
    if first.unit is None:
        # "Rose by 200 to 15%" is no range, and neither is "from 5 to $2 million".
        if low <= 10 * high and (first.scale == second.scale or _are_close_in_size(low, high)):
            first.unit = second.unit
        return
    # "$5 million to 4 million holders" writes its scale twice, and counts something else.
    counts = second.counts and first.end > first.numeral.end
    if (
        first.unit.kind == "money"
        and not second.unit
        and not counts
        and _are_close_in_size(low, high)
    ):
        second.unit = first.unit
