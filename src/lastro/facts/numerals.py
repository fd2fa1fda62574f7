"""Read a bare figure, in digits or in words."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from lastro.facts.scan import Scan
from lastro.languages import table
from lastro.text.patterns import GAP, any_of, as_listed

ONE = Decimal(1)
# Longer runs of digits are identifiers.
_MOST_CHARACTERS = 24
# No scale multiplies a spelled figure beyond this, however often a text repeats it.
_LARGEST_SPELLED = 10**15
FRACTION_PLACES = Decimal("0.000001")

_DIGITS = re.compile(
    r"(?P<spaced>[1-9]\d{0,2}(?: \d{3}){1,6}(?:[.,]\d+)?(?![\d%/]|[.,]\d))"
    r"|(?P<swiss>[1-9]\d{0,2}(?:'\d{3}){1,6}(?:[.,]\d+)?(?!\d))"
    # Transcripts break a figure before its decimal point: "26 .6 million".
    r"|(?P<broken>\d{1,3} \.\d+(?= [a-z]+illion))"
    r"|(?P<plain>\d+(?:[.,]\d+)*)"
)
_PLAIN_DIGITS = re.compile(r"(?P<plain>\d+(?:[.,]\d+)*)")
# Western groups of three, or Indian groups of two: 12,34,567.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:,\d{3})+|(?:,\d\d)+,\d{3})")
_SLASH_FRACTION = re.compile(r"(?:(\d{1,3}) {1,2})?([1-9]\d?)/([1-9]\d?)(?![\d/]|[.,]\d)")
_GLYPHS = {"½": "0.5", "¼": "0.25", "¾": "0.75"}
_MAY_BE_A_FRACTION = re.compile(r"[½¼¾/]| {1,2}\d")
_NEXT_WORD = re.compile(r"(?:,\s|[\s-]{1,4})([a-z]+)")
_WORD = re.compile(r"[a-z]+")


class Numeral(NamedTuple):
    """A bare figure and its span in the folded text. `step` is the worth of its last digit."""

    value: Decimal
    step: Decimal
    start: int
    end: int
    spelled: bool = False
    fraction: bool = False


def read_digits(scan: Scan, start: int, currency: str | None = None) -> Numeral | int:
    """The figure at `start`, or where the digits end if they make no number (192.168.1.2)."""
    text = scan.text
    found = _DIGITS.match(text, start)
    if found and found.lastgroup == "spaced" and not _spaces_group(scan, found):
        found = _PLAIN_DIGITS.match(text, start)
    assert found
    written, end = found[0], found.end()
    if len(written) > _MOST_CHARACTERS:
        return end
    if written.isdigit():
        if _MAY_BE_A_FRACTION.match(text, end) and (mixed := _read_fraction(text, start, end)):
            return mixed
        if start and text[start - 1] in ".," and text[start - 2 : start - 1] in " \n$(-":
            written, start = f"0.{written}", start - 1
    else:
        written = _with_decimal_point(scan, written, start, end, currency)
        if not written:
            return end
    places = len(written.partition(".")[2])
    return Numeral(Decimal(written), ONE.scaleb(-places) if places else ONE, start, end)


def _spaces_group(scan: Scan, found: re.Match[str]) -> bool:
    """Tell "412 000" from a table's row of "120 135 140"."""
    space = found[0].index(" ")
    return space < 3 or found[0].endswith("00") or scan.written(found.start() + space) != " "


def _with_decimal_point(scan: Scan, written: str, start: int, end: int, code: str | None) -> str:
    if " " in written or "'" in written:
        return written.replace(" ", "").replace("'", "").replace(",", ".")
    at = max(written.rfind("."), written.rfind(","))
    whole, mark, last = written[:at], written[at], written[at + 1 :]
    if whole.isdigit():
        ambiguous = len(last) == 3 and len(whole) <= 3 and whole[0] != "0"
        if ambiguous and mark != _decimal_mark(scan, start, end, code):
            return whole + last
        return f"{whole}.{last}"
    if mark not in whole and _GROUPED.fullmatch(whole):
        return f"{whole.replace('.', '').replace(',', '')}.{last}"
    return written.replace(mark, "") if _GROUPED.fullmatch(written) else ""


def _decimal_mark(scan: Scan, start: int, end: int, currency: str | None) -> str:
    if currency == "BRL" and not scan.stated:
        following = _NEXT_WORD.match(scan.text, end)
        if not (following and following[1] in scan.words.scales):
            # Reais have two decimal places, so "R$ 1.234" is thousands in any language.
            return "," if scan.text[end - 4] == "." or scan.language == "pt" else "."
    mark: str = table(scan.conventions_at(start), "quantities")["decimal_mark"]
    return mark


def _read_fraction(text: str, start: int, end: int) -> Numeral | None:
    following = text[end : end + 1]
    if following in _GLYPHS:
        value = Decimal(text[start:end]) + Decimal(_GLYPHS[following])
        return Numeral(value, Decimal("0.01"), start, end + 1)
    found = _SLASH_FRACTION.match(text, start) if following in "/ " else None
    if not found or not int(found[2]) < int(found[3]) <= 16:
        return None
    value = int(found[1] or 0) + ratio(int(found[2]), int(found[3]))
    return Numeral(value, FRACTION_PLACES, start, found.end(), fraction=not found[1])


def ratio(numerator: Decimal | int, denominator: int) -> Decimal:
    """A fraction as a decimal, to six places."""
    return (Decimal(numerator) / denominator).quantize(FRACTION_PLACES)


@cache
def _phrases(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = table(language, "quantities")
    parts = rf"(?P<half>{any_of(words['halves'])})|{any_of(words['quarters'])}"
    unit_words = [*words["percentages"]["%"], *words["percentages"]["pp"], *words["scales"]]
    return (
        re.compile(rf"(?:{parts})(?={GAP}{any_of(unit_words)}\b)"),
        re.compile(rf"{GAP}({any_of(words['denominators'])})\b(?!{GAP}(?:quarter|party))"),
    )


def read_words(scan: Scan, start: int) -> Numeral | None:
    """The spelled-out figure at `start`. A final scale is left for the reader of units."""
    part_of_a_scale, denominator = _phrases(scan.language)
    if found := part_of_a_scale.match(scan.text, start):
        value, step = ("0.5", "0.1") if found["half"] else ("0.25", "0.01")
        return Numeral(Decimal(value), Decimal(step), start, found.end(), spelled=True)
    first = _WORD.match(scan.text, start)
    if not first:
        return None
    if first[0] in scan.words.long_scales and first[0] not in scan.words.lists["lone_scales"]:
        article = scan.word_before(start)
        if article not in scan.words.lists["articles"]:
            return None
        start = scan.text.rindex(article, 0, start)
    elif first[0] not in scan.words.numbers and first[0] not in scan.words.long_scales:
        return None
    numeral = _read_whole(scan, first, start)
    if numeral.value < 20 and (found := denominator.match(scan.text, numeral.end)):
        size = scan.words.lists["denominators"][as_listed(found[1])]
        if numeral.value < size:
            end = found.start(1) + len(found[1].split()[0])
            value_of_part = ratio(numeral.value, size)
            return Numeral(value_of_part, FRACTION_PLACES, start, end, True, fraction=True)
    return _with_decimals(scan, numeral)


def _read_whole(scan: Scan, first: re.Match[str], start: int) -> Numeral:
    """A spelled whole number. Each word adds to it if it is smaller than the last one allows."""
    numbers, scales = scan.words.numbers, scan.words.long_scales
    # `group` is what has been read since the last scale, and `total` all before that.
    total = group = 0
    ceiling = last_scale = 10**30
    word, end = first[0], first.end()
    before_last_scale = None
    # Where to stop if a later scale shows that two numbers ran together.
    closed = after_conjunction = None
    read_to, linked = end, False

    def so_far(value: int, step: Decimal = ONE) -> Numeral:
        return Numeral(Decimal(value), step, start, read_to, spelled=True)

    while True:
        if word in numbers and numbers[word] < ceiling and (numbers[word] or read_to == end):
            if linked:
                after_conjunction = so_far(total + group)
            group += numbers[word]
            ceiling = 100 if numbers[word] >= 100 else 10 if numbers[word] >= 20 else 0
            before_last_scale = None
        elif word in scales and (group or not total) and total < _LARGEST_SPELLED:
            size = scales[word]
            if size == 100 and group >= 100:
                return after_conjunction or so_far(total + group)
            if size >= last_scale:
                if closed and size == last_scale:
                    return closed
                total, group = 0, total + group
            if size < 1000:
                group = (group or 1) * size if size == 100 else _dozens(group, size)
                ceiling = 100
            else:
                before_last_scale = so_far(group) if group and not total else None
                total += (group or 1) * size
                group, ceiling, last_scale = 0, 1000, size
                closed = before_last_scale or so_far(total, Decimal(size))._replace(end=end)
        else:
            break
        read_to = end
        following = _NEXT_WORD.match(scan.text, end)
        # A comma joins only after a scale: "dois mil, trezentos e dez".
        if following and scan.text[end] == "," and (group or not total):
            break
        linked = bool(following and following[1] == scan.words.lists["conjunction"])
        if following and linked:
            following = _NEXT_WORD.match(scan.text, following.end())
        if not following or (linked and following[1] in scales):
            break
        word, end = following[1], following.end()
    if before_last_scale:
        return before_last_scale
    return so_far(total + group, Decimal(last_scale) if total and not group else ONE)


def _dozens(group: int, size: int) -> int:
    hundreds, rest = divmod(group, 100)
    return hundreds * 100 + rest * size if rest else (group or 1) * size


def _with_decimals(scan: Scan, whole: Numeral) -> Numeral:
    point = _NEXT_WORD.match(scan.text, whole.end)
    if not point or point[1] not in scan.words.lists["decimal_words"]:
        return whole
    digits, end = "", point.end()
    while len(digits) < 9 and (word := _NEXT_WORD.match(scan.text, end)):
        if word[1] not in scan.words.numbers or word[0][0] == ",":
            break
        value, end = scan.words.numbers[word[1]], word.end()
        if value >= 20:  # "point seventy-one"
            rest = _read_whole(scan, _WORD.match(scan.text, word.start(1)) or word, word.start(1))
            value, end = int(rest.value), rest.end
        digits += str(value)
    if not digits:
        return whole
    value_with_decimals = whole.value + Decimal(f"0.{digits}")
    return Numeral(value_with_decimals, ONE.scaleb(-len(digits)), whole.start, end, spelled=True)
