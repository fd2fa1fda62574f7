"""Digits that are no quantity: names, pointers, citation markers and list numbers."""

import re

from lastro.facts.numerals import ONE, Numeral
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan
from lastro.facts.signs import brackets_negate
from lastro.languages import words_of_all_languages
from lastro.text.patterns import as_listed

# The rest of a name or a pointer: the "-K" of 10-K, the "G" of 5G, the "/215" of fls. 212/215.
_NAME_REST = re.compile(
    r"[a-z°][a-z0-9]*|-[a-z](?![a-z-])|\([a-z]\)|\.[oa°]\b|(?:[:/]\d+)+|-\d+-\d[\d-]*"
)
_FORM_CODE = re.compile(r"-([a-z]{2,4})\b")
_TWO_WORDS = re.compile(r" (([a-z]+)(?: [a-z]+)?)")
_POINTER_RANGE = re.compile(r"(?:[/.-]\d+(?![\d%]))*")
_MARKER_REST = re.compile(r"(?:\s?[,;:-]\s?\d{1,3}){0,20}(?:†[^】\]]{0,80})?[\]】]")
# With its area code, or a Brazilian mobile's nine digits.
_PHONE = re.compile(
    r"(?:(?<=\()\d{2,3}\)\s?(?:9\s)?\d{3,5}[\s.-]?|(?<=\+)\d{1,3}\s\(?\d{2,3}\)?\s\d{3,5}[\s-]"
    r"|9\d{4}-)\d{4}(?![\d%]|[.,]\d)"
)
_VERSION_START = re.compile(r"[a-z]\d{1,4}\.\Z")
_VERSION_REST = re.compile(r"\d+(?:\.\d+)*")
_LIST_NUMBER = re.compile(
    r"\d{1,2}(?:\.\d{1,2}){0,3}(?:[.)]| ?-)\s+(?=\S)|\d{1,2}(?:\.\d{1,2})+\s+"
)


def end_of_non_quantity(
    scan: Scan, numeral: Numeral, lead: re.Match[str], tail: re.Match[str]
) -> int | None:
    """Where a pointer, a name or a list number ends, if this bare figure is one."""
    text, start, end = scan.text, numeral.start, numeral.end
    if lead["label"] and lead["inner"] != "(":
        label = as_listed(lead["label"][::-1])
        # Models write "passage 2 and 3" too.
        plural = label in scan.words.plural_labels or label in words_of_all_languages(
            "words", "passage_names"
        )
        if (pointer := _pointer_end(scan, numeral, plural, tail)) is not None:
            return pointer
    if numeral.spelled:
        ordinal = text[end : end + 1] == "-" and tail["next"] in scan.words.lists["ordinal_endings"]
        return tail.end("next") if ordinal else None
    before = text[start - 1 : start]
    if before in ("[", "^", "【") and (marker := _MARKER_REST.match(text, end)):
        return marker.end()
    if rest := _PHONE.match(text, start) or _NAME_REST.match(text, end):
        return rest.end()
    if end - start == 4 and _names_a_form(scan, start, end):
        return end
    if text.startswith("-", end) and tail["next"] in scan.words.numbers:
        if scan.written(tail.start("next")).isupper():  # 7-Eleven
            return tail.end("next")
    elif end - start > 3 and scan.words.register.search(text, max(0, start - 16), start):
        return _pointer_end(scan, numeral, False, tail)
    if (
        before == "("
        and text.startswith(")", end)
        and end - start <= 2
        and not brackets_negate(scan, start - 1)
    ):
        return end
    if before == "_" or _follows_a_hyphenated_word(scan, start) or _is_a_list_number(scan, start):
        return end
    return None


def _names_a_form(scan: Scan, start: int, end: int) -> bool:
    """Whether four digits name a tax form: "1099-MISC", "the 1040 form"."""
    if not scan.text[start:end].isdigit():
        return False
    if code := _FORM_CODE.match(scan.text, end):
        return all(scan.written(at).isupper() for at in range(*code.span(1)))
    following = _TWO_WORDS.match(scan.text, end)
    return bool(
        following and not {*following.groups()}.isdisjoint(scan.words.lists["labels_after"])
    )


def end_of_a_version(scan: Scan, at: int) -> int | None:
    """Where "v2.1.3" ends, if the digits at `at` come after its first stop."""
    rest = _VERSION_REST.match(scan.text, at)
    return rest.end() if rest and _VERSION_START.search(scan.text, max(0, at - 6), at) else None


def _pointer_end(scan: Scan, numeral: Numeral, plural: bool, tail: re.Match[str]) -> int | None:
    if tail["next"] in scan.words.count_nouns and not numeral.spelled and numeral.value > 20:
        return None
    rest = (scan.words.pointer_list if plural else _POINTER_RANGE).match(scan.text, numeral.end)
    assert rest
    # The list ends before a figure that has a unit of its own: "slides 4 and 5, 20 million".
    beyond = scan.words.tail.match(scan.text, rest.end())
    return numeral.end if beyond and (beyond["scale"] or beyond["unit"]) else rest.end()


def _is_a_list_number(scan: Scan, start: int) -> bool:
    found = _LIST_NUMBER.match(scan.text, start)
    if not found:
        return False
    before = scan.text[max(0, start - 12) : start].rstrip(' \t#>"')
    if found[0].rstrip()[-1].isdigit() or "-" in found[0]:
        opens = found.end() < len(scan.text) and scan.written(found.end()).isupper()
        word = scan.text[found.end() : found.end() + 12].split()[:1]
        plain = scan.words.function_words.issuperset(word) or "-" in found[0]
        return opens and plain and (not before or before[-1] in "\n.:;")
    if not before or before[-1] in "\n:;]":
        return True
    return before[-1] in ".)" and scan.word_before(start) not in scan.words.bounds


def is_part_of_a_name(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> bool:
    """Whether a figure belongs to a name, as in "COVID-19 days" but not in "mid-40%"."""
    numeral = reading.numeral
    has_one_letter = reading.end == numeral.end + 1 and not reading.unit and numeral.step == ONE
    if has_one_letter and _names_a_company_or_filing(scan, reading, tail):
        return True
    if reading.scale != ONE or (reading.unit and reading.unit.kind != "number"):
        return False
    return not numeral.spelled and _follows_a_hyphenated_word(scan, numeral.start)


def _names_a_company_or_filing(scan: Scan, reading: QuantityReading, tail: re.Match[str]) -> bool:
    """Whether the letter after a figure is no scale: "3M Company", "the 10K"."""
    lists, start, following = scan.words.lists, reading.numeral.start, tail["next"] or ""
    written, before = scan.text[start : reading.end], scan.word_before(start)
    if written in lists["names"]:
        if following in lists["after_a_name"] or scan.text.startswith("'s", reading.end):
            return True
        counts = following.endswith("s") and following not in scan.words.function_words
        if not counts and (before in lists["before_a_name"] or following.endswith("ed")):
            return True
    if written in lists["filings"] and before in lists["before_a_filing"]:
        return True
    return following in lists["company_words"] and scan.written(tail.start("next")).isupper()


def _follows_a_hyphenated_word(scan: Scan, at: int) -> bool:
    if at < 2 or scan.text[at - 1] != "-" or not scan.text[at - 2].isalpha():
        return False
    word = re.split(r"[\s-]", scan.text[max(0, at - 12) : at - 1])[-1]
    in_a_range = word in scan.words.lists["range_words"] or word[0].isdigit()
    return scan.written(at - 1) not in "—–" and not in_a_range
