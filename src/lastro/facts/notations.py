"""What may go on after a figure's digits: a power of ten, or decimals that a scraper split off."""

import re

from lastro.facts.numerals import ONE, Numeral
from lastro.facts.scan import Scan
from lastro.languages import table
from lastro.text.superscripts import AFTER_TEN, EXPONENT, ON_THE_LINE

_CONTINUATION = re.compile(
    r"\s?[x×·]\s?10(?:\^[({]?(?P<power>[+-]?\d\d?)[)}]?|(?P<raised>[−-]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}))(?!\d)"
    r"|e(?P<e>[+-]?\d\d?)(?![a-z\d-])"
    r"|\^(?P<of_ten>-?\d\d?)(?!\d)"
    rf"|{AFTER_TEN}(?P<exponent>{EXPONENT})"
    r"|, (?P<decimals>\d\d?)(?![\d/]|[.,]\d)"
)
_CLOSES_AN_AMOUNT = re.compile(r"\s?(?:[(),;.]|\Z)")


def with_continuation(scan: Scan, numeral: Numeral, has_a_currency: bool) -> Numeral:
    """The numeral with any power of ten or split-off decimals that follow its digits."""
    found = _CONTINUATION.match(scan.text, numeral.end)
    if not found or not found.lastgroup:
        return numeral
    value, step, written = numeral.value, numeral.step, found[found.lastgroup]
    if found.lastgroup == "decimals":
        if step != ONE or not _are_its_decimals(scan, numeral, found, has_a_currency):
            return numeral
        step = ONE.scaleb(-len(written))
        return numeral._replace(value=value + int(written) * step, step=step, end=found.end())
    if found.lastgroup in ("of_ten", "exponent"):
        if value != 10 or (has_a_currency and found.lastgroup == "exponent"):
            return numeral
        value = ONE
    elif found.lastgroup == "e" and step == ONE != value and written.isdigit():
        return numeral  # "3e5" is as likely a code
    power = int(written.translate(ON_THE_LINE))
    return numeral._replace(value=value.scaleb(power), step=step.scaleb(power), end=found.end())


def _are_its_decimals(scan: Scan, whole: Numeral, found: re.Match[str], is_money: bool) -> bool:
    """Tell "28, 86%" and "R$ 100.000, 00" from "10, 15, 20%" and "R$ 500, 30 dias depois"."""
    decimals, before = found["decimals"], scan.word_before(whole.start)
    mark = table(scan.conventions_at(whole.start), "quantities")["decimal_mark"]
    if mark != "," and not before.endswith("r$"):
        return False
    tail = scan.words.tail.match(scan.text, found.end())
    assert tail
    if is_money:
        closes = len(decimals) == 2 and _CLOSES_AN_AMOUNT.match(scan.text, found.end())
        scaled = tail["scale"] in scan.words.long_scales and whole.value < 1000
        return bool(decimals == "00" or closes or (scaled and len(decimals) == 1))
    in_a_list = before.endswith(",") and before[:-1].rstrip("%")[-1:].isdigit()
    if tail["unit"] != "%" or in_a_list or before in scan.words.labels or whole.value >= 1000:
        return False
    # A round figure is more likely the next of a list.
    return not whole.value or (len(decimals) == 2 and (decimals == "00" or decimals[1] != "0"))
