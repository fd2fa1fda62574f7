"""The JSON that a model wrote among other text, and its claims, in the shapes that models use."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from lastro.files.fields import LONGEST_CLAIM, Fields, as_list, plain_name, require_utf8
from lastro.languages import words_of_all_languages

_BEGINS = re.compile(r"""(?:\[\s*)?\{\s*["'}\w]|^\[\s*\]$""", re.MULTILINE)
_BRACKET_OR_STRING = re.compile(r"""[\[\]{}]|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""", re.DOTALL)
_FENCE = re.compile(r"```\w*")
# A key, quoted or bare, or the punctuation between two values.
_STRUCTURE = re.compile(
    r"""["'“](?P<quoted>[^\W\d][\w -]{0,30})["'”]\s*:|(?<=[{,])\s*+(?P<bare>[a-z_]{2,30})\s*:"""
    r"""|["']\s*,\s*(?=["'])|["']\s*\]|[{}]|```\w*"""
)
_ESCAPE = re.compile(r"""\\(?:u(?!d[89a-f])[0-9a-f]{4}|["\\/nrt])""", re.IGNORECASE)
_AROUND_A_VALUE = " \t\r\n\"'“”[],"
_CLAIM_FIELDS = ("claim", "text", "answer")
# With fewer, a "source" is a file's or a speaker's name.
_FEWEST_WORDS_OF_A_QUOTE = 3


class ClaimWithQuotes(NamedTuple):
    """A claim in a model's JSON, and what it cites."""

    claim: str
    quotes: list[object]


class ReplyParts(NamedTuple):
    """A reply's JSON values, and the text beside them."""

    # None stands for JSON that cannot be read, which takes the rest of the reply with it.
    values: list[object]
    beside: str


def find_json(reply: str) -> ReplyParts:
    """Each JSON object or list of objects in a reply, and the rest of its text."""
    values, beside, at = [], [], 0
    while begins := _BEGINS.search(reply, at):
        beside.append(reply[at : begins.start()])
        value, at = _value_at(reply, begins.start())
        values.append(value)
    return ReplyParts(values, _FENCE.sub("", "\n\n".join([*beside, reply[at:]])).strip())


def _value_at(reply: str, start: int) -> tuple[object, int]:
    with suppress(ValueError, RecursionError):
        value, end = json.JSONDecoder(strict=False).raw_decode(reply, start)
        require_utf8(value)
        return value, end
    # Single quotes and trailing commas are Python's way of writing the same.
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        end = _closing(reply, start)
        value = ast.literal_eval(reply[start:end])
        require_utf8(value)
        return value, end
    return None, len(reply)


def _closing(reply: str, start: int) -> int:
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(reply, start, start + LONGEST_CLAIM):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if not depth:
            return token.end()
    return start


def texts_in(reply: str) -> Iterator[tuple[str, str]]:
    """Each value in a reply with its key, however broken the JSON. Text outside has no key."""
    key, at = "", 0
    for mark in (*_STRUCTURE.finditer(reply), None):
        value = reply[at : mark.start() if mark else None].strip(_AROUND_A_VALUE)
        if any(map(str.isalnum, value)):
            yield key, _ESCAPE.sub(_unescaped, value)
        if mark:
            key, at = mark["quoted"] or mark["bare"] or ("" if mark[0] == "}" else key), mark.end()


def _unescaped(escape: re.Match[str]) -> str:
    with suppress(ValueError):
        return str(json.loads(f'"{escape[0]}"'))
    return escape[0]


def pairs_in(value: object) -> list[ClaimWithQuotes] | None:
    """The claims in a JSON value, or None if it has another shape. An empty list declines."""
    if isinstance(value, list):
        each = [pairs_in(item) for item in value]
        return None if None in each else [pair for pairs in each for pair in pairs or ()]
    if not isinstance(value, Mapping):
        return None if value is None else pairs_in({"claim": value})
    fields = Fields(value)
    quotes = list(_quotes(fields))
    if fields.has("claims"):
        pairs = pairs_in(fields.take("claims") or [])
        if pairs != [] or not fields.take("answer"):
            return _sharing(pairs, quotes) if pairs else pairs
    elif len(value) == 1 and isinstance(inner := next(iter(value.values())), Mapping):
        return pairs_in(inner)
    name = next(filter(fields.has, _CLAIM_FIELDS), None)
    return [ClaimWithQuotes(fields.text(name) or "", quotes)] if name else None


def _quotes(fields: Fields) -> Iterator[object]:
    if fields.has("citation"):
        cited = fields.take("citation")
        yield from as_list(cited) or [cited]
        return
    names = set(map(plain_name, words_of_all_languages("replies", "citation_names")))
    for name, cited in fields.rest().items():
        if plain_name(name) not in names:
            continue
        for quote in as_list(cited) or [cited]:
            if isinstance(quote, str) and len(quote.split()) >= _FEWEST_WORDS_OF_A_QUOTE:
                yield quote


def _sharing(pairs: list[ClaimWithQuotes], quotes: list[object]) -> list[ClaimWithQuotes]:
    """Citations listed beside the claims go one to each, or else all to each."""
    each = [[quote] for quote in quotes] if len(quotes) == len(pairs) else [quotes] * len(pairs)
    return [
        ClaimWithQuotes(p.claim, p.quotes or shared) for p, shared in zip(pairs, each, strict=True)
    ]
