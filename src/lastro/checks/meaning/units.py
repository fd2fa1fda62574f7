"""Cut a source into what can stand as evidence: sentences, lines of a page, fields of JSON."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lastro.text.sentences import sentence_spans
from lastro.text.terms import NAME_BREAK

# A longer sentence is cut at its semicolons or, for lack of any, between words.
_LONGEST = 1000
# A text is wrapped when this share of its lines go on in lower case.
_WRAPPED_SHARE = 0.2
# Scraped pages lose the space after a stop.
_GLUED = re.compile(r"[a-z]{2}[.!?](?=[A-Z][a-z]* )")
_SPEAKER = re.compile(r"[ \t]*([^\W\d][\w.'’-]*(?:,? [\w.'’()-]+){0,5})(?::| --? )")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?|[{}\[\]]|[^\s,{}\[\]"]+')
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\[\"\\/bfnrt]")
_PLAIN_VALUES = {"true": "yes", "false": "no", "null": "unknown"}


class Unit(NamedTuple):
    start: int
    end: int
    text: str
    # Who says it.
    speaker: str = ""


def cut_into_units(text: str) -> list[Unit]:
    return list(_fields(text) if _is_json(text) else _prose(text))


def _prose(text: str) -> Iterator[Unit]:
    for start, end in _paragraphs(text):
        label = _SPEAKER.match(text, start, end)
        for first, last in _sentences(text, start, end):
            speaker = label[1] if label and first >= label.end() else ""
            yield Unit(first, last, " ".join(text[first:last].split()), speaker)


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """A line break ends a paragraph, unless the text is wrapped: then only an empty line does."""
    openings = re.findall(r"\S[ \t\r]*\n[ \t]*(\S)", text)
    wrapped = sum(map(str.islower, openings)) > _WRAPPED_SHARE * len(openings) or text.isupper()
    breaks = re.finditer(r"\n\s*\n" if wrapped else r"\n(?![ \t]*[a-zà-ú])", text)
    return pairwise([0, *(found.end() for found in breaks), len(text)])


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    edges = [start, *(glued.end() for glued in _GLUED.finditer(text, start, end)), end]
    spans = ((at + a, at + b) for at, to in pairwise(edges) for a, b in sentence_spans(text[at:to]))
    for first, last in spans:
        while last - first > _LONGEST:
            limit = first + _LONGEST
            cuts = (text.rfind(mark, first + _LONGEST // 4, limit) for mark in ";\n ")
            cut = next((cut + 1 for cut in cuts if cut > 0), limit)
            yield first, cut
            first = cut
        if any(map(str.isalnum, text[first:last])):
            yield first, last


def _is_json(text: str) -> bool:
    try:
        return text.lstrip().startswith(("{", "[")) and bool(json.loads(text))
    except (ValueError, RecursionError):
        return False


def _fields(text: str) -> Iterator[Unit]:
    """Each value under its two nearest names, as in "parking valet: yes"."""
    names = [""]
    named_at: int | None = None
    for token in _JSON_TOKEN.finditer(text):
        written, start, named_at = token[0], named_at, None
        if written in "{[":
            names.append("")
        elif written in "}]":
            names.pop()
        elif token[1]:
            names[-1] = NAME_BREAK.sub(" ", _unescaped(written[1 : written.rindex('"')]))
            named_at = token.start()
        else:
            name = " ".join([name for name in names if name][-2:])
            yield from _value(token, name, token.start() if start is None else start)


def _value(token: re.Match[str], name: str, start: int) -> Iterator[Unit]:
    # Line breaks are escaped here, and blanks of the same length keep the offsets.
    value = _ESCAPE.sub(lambda e: "  " if e[0] == "\\n" else e[0], token[0])
    pieces = list(_sentences(value, 1, len(value) - 1)) if value[0] == '"' else []
    if len(pieces) > 1:
        for first, last in pieces:
            said = _unescaped(value[first:last])
            yield Unit(token.start() + first, token.start() + last, said, name)
    else:
        said = _unescaped(value[1:-1]) if value[0] == '"' else _PLAIN_VALUES.get(value, value)
        yield Unit(start, token.end(), f"{name}: {said.rstrip('.')}." if name else said)


def _unescaped(written: str) -> str:
    plain = _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), written)
    return " ".join(plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())
