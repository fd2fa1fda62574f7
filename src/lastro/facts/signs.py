"""What stands before a figure: a hedge, a minus, or an accountant's brackets."""

import re

from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan
from lastro.facts.types import Bound
from lastro.facts.vocabulary import DOUBTFUL_CODES
from lastro.text.patterns import as_listed

_LEAD_LENGTH = 56
_CODE = re.compile(r"(?<![\w$-])([a-z]{1,3})( ?)\Z")
_A_PRICE = re.compile(r"\d{3}|\d+[.,]\d\d")
_OPPOSITES: dict[Bound | None, Bound] = {"more": "at_most", "less": "at_least", "at_least": "less"}


def lead_at(scan: Scan, at: int) -> re.Match[str]:
    """What stands before `at`. The match is on reversed text, so its offsets count back."""
    lead = scan.words.lead.match(scan.text[max(0, at - _LEAD_LENGTH) : at][::-1])
    assert lead
    return lead


def code_before(scan: Scan, at: int) -> tuple[str, int] | None:
    """The letters that only the sum after them shows to be no name's, and where they start."""
    found = _CODE.search(scan.text, max(0, at - 5), at)
    if not found or (found[2] and found[1] not in DOUBTFUL_CODES):
        return None
    is_in_capitals = scan.place(*found.span(1))[0].isupper()
    is_a_sum = scan.words.plain_sum.match(scan.text, at) or (
        is_in_capitals and found[0] in DOUBTFUL_CODES and _A_PRICE.match(scan.text, at)
    )
    if not is_a_sum or (found[2] and not is_in_capitals):
        return None
    return (found[1].upper(), found.start()) if is_in_capitals else ("", at)


def read_bound(scan: Scan, reading: QuantityReading, lead: re.Match[str]) -> None:
    """Give the reading the bound in its lead, reversed if it is denied: "not more than"."""
    bound, reading.shade = scan.words.bounds[as_listed(lead["bound"][::-1])]
    if bound in _OPPOSITES:
        before = scan.text[max(0, reading.lead - _LEAD_LENGTH) : reading.lead][::-1]
        if denial := scan.words.denial.match(before):
            bound, reading.lead = _OPPOSITES[bound], reading.lead - denial.end()
            phrase = scan.text[reading.lead : reading.start].split()
            if not set(phrase).isdisjoint(scan.words.lists["past_tenses"]):
                reading.shade = "observed"
    reading.bound = bound or reading.bound


def read_lead(
    scan: Scan, reading: QuantityReading, lead: re.Match[str], tail: re.Match[str]
) -> None:
    """Give the reading the currency sign, the bound and the minus that stand before it."""
    at = reading.start
    if lead["currency"]:
        reading.start = at - lead.end("currency")
    if lead["bound"]:
        read_bound(scan, reading, lead)
    elif lead["minus"] and _is_a_sign(scan, reading, lead["minus"], at - lead.end("minus")):
        reading.negative, reading.start = True, at - lead.end("minus")
    for side in ("inner", "outer"):
        mark, where = lead[side], at - lead.end(side)
        after_currency = side == "inner" and lead["currency"]
        if mark == "-" and (after_currency or _is_a_minus(scan, where)):
            reading.negative, reading.dashed = True, not after_currency
            reading.start = min(reading.start, where)
        elif mark == "(" and scan.text.startswith(")", reading.end):
            if after_currency or brackets_negate(scan, where):
                reading.negative, reading.start = True, min(reading.start, where)
                reading.end += 1
        elif mark == "(" and (tail["close"] or tail["scale_close"]) and not reading.numeral.spelled:
            reading.negative, reading.start = True, min(reading.start, where)


def _is_a_sign(scan: Scan, reading: QuantityReading, minus: str, at: int) -> bool:
    """Whether a word is a minus sign: not in "plus or minus 2%" or "negativo em 3 trimestres"."""
    if not minus.isalpha():
        return reading.unit is not None and reading.unit.kind != "number"
    before = scan.word_before(at)
    return before not in scan.words.lists["list_words"][1:] and not before[-1:].isdigit()


def _is_a_minus(scan: Scan, dash: int) -> bool:
    before = scan.text[dash - 1] if dash else " "
    if before == '"' and scan.text[dash - 2 : dash - 1].isdigit():
        return False  # inches: 3"-4"
    return (before.isspace() or before in '([=:~"|') and scan.written(dash) != "—"


def brackets_negate(scan: Scan, bracket: int) -> bool:
    """Whether brackets are a minus, as in "was (2.7%)" and not in "$5 million (12%)"."""
    before = scan.word_before(bracket)
    whole_text = bracket == 0 and scan.text.rstrip().endswith(")")
    listing = scan.text[bracket + 2 : bracket + 3] == ")"
    signed = before in scan.words.lists["before_a_negative"] or before.endswith(("|", "=", ":"))
    return whole_text or (signed and not listing)
