"""The two ends of a range share what only one of them writes: "$1.2 to $1.4 billion"."""

from decimal import Decimal

from lastro.facts.numerals import ONE
from lastro.facts.reading import Reading
from lastro.facts.scan import Scan

_THOUSAND = Decimal(1000)
_LONGEST_LINK = 16


def join_range(scan: Scan, first: Reading, second: Reading) -> None:
    """Complete both readings, if they are the ends of a range or neighbours in a list."""
    if second.lead - first.end > _LONGEST_LINK:
        return
    between = scan.text[first.end : second.start]
    if second.dashed and not between.strip() and second.numeral.value >= first.numeral.value:
        # "5% -6%" is a range that was typed unevenly.
        second.negative, second.start, between = False, second.start + 1, "-"
    link = scan.words.link.fullmatch(between) or scan.words.link.fullmatch(
        scan.text, first.end, max(first.end, second.lead)
    )
    if not link or not second.numeral.value:
        return
    ratio = first.numeral.value / second.numeral.value
    # The two must be of a size: "rose by 200 to 15%" and "$0.25 to 3 million holders" are no ranges.
    near = Decimal("0.2") <= ratio <= 5
    if link["list"] and not near or first.doubtful and second.numeral.value > 10:
        return
    same_unit = first.unit is not None and first.unit == second.unit
    if first.unit and second.unit and not same_unit:
        return
    if first.scale == ONE and second.scale != ONE and first.numeral.value < _THOUSAND:
        in_money = first.unit is None or first.unit.kind == "money"
        if in_money and (near or (ratio < 1 and (same_unit or first.unit is None))):
            first.scale = second.scale
        elif in_money and ratio >= 50 and first.numeral.value >= 100 and second.scale > 10**6:
            first.scale = second.scale / _THOUSAND  # "$900 to $1.1 billion"
    if (
        first.scale != second.scale
        and not first.scale / _THOUSAND <= second.scale <= first.scale * _THOUSAND
    ):
        return
    sizes = first.numeral.value * first.scale / (second.numeral.value * second.scale)
    if first.unit is None and second.unit and (sizes <= 10 if not link["list"] else near):
        first.unit = second.unit
    elif first.unit and first.unit.kind == "money" and not second.unit:
        if Decimal("0.2") <= sizes <= 5 and not (
            second.counts and (link["list"] or link["range"]) and first.end > first.numeral.end
        ):
            second.unit = first.unit
    if first.unit == second.unit and not link["list"]:
        first.per = first.per or second.per
        if first.bound == "about" and second.bound is None:
            second.bound = "about"
