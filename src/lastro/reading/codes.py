"""What has digits and is no figure: a time of day, a version, a model, a registration number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lastro._cached import once
from lastro.documents.document import Document
from lastro.text.escapes import blank_escapes
from lastro.text.sentences import LIST_MARK, MARKER

_TIME = re.compile(
    r"(?<![\w.,:/$-])(?P<hour>2[0-4]|[01]?\d)"
    r"(?:(?::(?P<minute>[0-5]\d)(?::[0-5]\d)?)? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?:h|:(?=\d))(?P<minute2>[0-5]\d)?(?:min|h|s|:[0-5]\d)?"
    r"|(?:(?<=\bas \d)|(?<=\bas \d\d)) horas(?: e (?P<minute3>[0-5]?\d) minutos)?)(?![\w:])"
)
_MAY_BE_A_TIME = re.compile(r"\d(?:[:h]| ?[ap]\.?m| horas)")
_CODE = re.compile(
    rf"{MARKER}|\b\w*+://\S*|(?<![\w.,/-])(?P<code>[a-z]{{0,8}}+-?\d\w*+(?:[./-]\w++){{0,8}}+(?!,\d))"
)
_HYPHENATED = re.compile(r"\d{3,}-0\d+|\d{3}-\d{3}-\d{4}")
_LIST_MARK = re.compile(LIST_MARK)
_ORDINAL_OR_WORD = re.compile(r"\d+(?:st|nd|rd|th|[oa]|-[a-z]{3,}.*)")
_DIGITS, _LETTERS = re.compile(r"\d+"), re.compile(r"[a-z]+")


class Code(NamedTuple):
    """Two codes of one `shape` could stand in each other's place. A time's shape is `time`."""

    shape: str
    value: str
    start: int
    end: int


@once
def codes_in(document: Document, start: int, end: int) -> list[Code]:
    """The codes in a stretch, in order."""
    text = blank_escapes(document.text[start:end]).lower()
    if len(text) != end - start or not _DIGITS.search(text):
        return []
    times = list(_times(text.replace("à", "a"), start)) if _MAY_BE_A_TIME.search(text) else []
    mark = _LIST_MARK.match(document.text, start)
    others = [
        Code(_shape(found[0]), re.sub(r"^v(?=\d)|-|/|(?<=\d)\.(?=\d{3})", "", found[0]), *span)
        for found in _CODE.finditer(text, mark.end() - start if mark else 0)
        if found["code"] and not _ORDINAL_OR_WORD.fullmatch(found[0])
        for span in [(start + found.start(), start + found.end())]
        if (_HYPHENATED.fullmatch(found[0]) or not document.facts_touching(*span))
        and not any(time.start < span[1] and span[0] < time.end for time in times)
    ]
    return sorted([*times, *others], key=lambda code: code.start)


def _times(text: str, offset: int) -> Iterator[Code]:
    for found in _TIME.finditer(text):
        hour, minute = int(found["hour"]), found["minute"] or found["minute2"] or found["minute3"]
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"] == "p")
        value = f"{hour}:{int(minute or 0):02}"
        yield Code("time", value, offset + found.start(), offset + found.end())


def _shape(code: str) -> str:
    return _DIGITS.sub("9", _LETTERS.sub("a", code.removeprefix("v")))
