"""Records in JSON and JSONL."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TextIO

import msgspec

from lastro._errors import InputError
from lastro.files.fields import plain_name, require_utf8
from lastro.files.limits import DEEPEST_NESTING, refuse_many_values, too_large

_CHUNK = 2**16
# Where an exported JSON document keeps its list of records.
_LIST_KEYS = (
    "response", "docs", "data", "rows", "records", "results", "items",
    "testRunData", "testCases", "test_cases", "goldens",
)  # fmt: skip
# Beside one of these, `response` and `docs` are a row's own answer and passages.
_ROW_KEYS = frozenset(("id", "customid", "question", "userinput", "output", "documents"))
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
# Text that was copied from a chat may keep its code fence.
FILLER = re.compile(r"(?:[\s,]++|```\w*+)*+")


class Record(NamedTuple):
    """A row as its file gives it, and the line where it starts."""

    line: int
    # A line that cannot be read is an InputError here, so that the lines after it still can be.
    value: Any


class _Unfinished(InputError):
    """The value may only be cut by the end of what was read."""


def read_lines(file: TextIO, headers: frozenset[str], largest: int) -> Iterator[Record]:
    """The records of a JSONL file.

    Raises InputError on a line of more than `largest` characters.
    """
    for number, line in enumerate(iter(partial(file.readline, largest + 1), ""), 1):
        if len(line) > largest:
            raise too_large("row", largest).at(None, number)
        refuse_many_values(line, number)
        try:
            value = msgspec.json.decode(line)
        except (ValueError, RecursionError):
            # The slower reader takes NaN and a trailing comma, and says where a fault is.
            if not FILLER.fullmatch(line):
                yield from _line(line, number, headers)
            continue
        if line.count("{") + line.count("[") > DEEPEST_NESTING and is_too_deep(value):
            yield Record(number, InputError("errors.too_deep", limit=DEEPEST_NESTING))
        else:
            for item in _unwrapped(value, headers):
                yield Record(number, item)


def _line(line: str, number: int, headers: frozenset[str]) -> Iterator[Record]:
    try:
        value, end = _decode(line, len(line) - len(line.lstrip()))
        if line[end:].strip(" \t\r\n,"):
            raise InputError("errors.bad_json", column=end + 1, detail="Extra data")
    except InputError as error:
        yield Record(number, error)
    else:
        yield from (Record(number, item) for item in _unwrapped(value, headers))


def read_values(file: TextIO, headers: frozenset[str], largest: int) -> Iterator[Record]:
    """The records of an array, or of objects that span lines. Memory holds one at a time."""
    text, at, line = "", 0, 1
    in_array = False
    while True:
        gap = FILLER.match(text, at)
        assert gap
        line, at = line + gap[0].count("\n"), gap.end()
        if at == len(text):
            text, at = file.read(_CHUNK), 0
            if not text:
                break
        elif text[at] == ("]" if in_array else "["):
            in_array, at = not in_array, at + 1
        else:
            try:
                value, end = _decode(text, at)
            except InputError as error:
                held = len(text) - at
                if held > largest:
                    raise too_large("row", largest).at(None, line) from None
                refuse_many_values(text[at:], line)
                wanted = min(max(_CHUNK, held), largest + 1 - held)
                if isinstance(error, _Unfinished) and (more := file.read(wanted)):
                    text, at = text[at:] + more, 0
                    continue
                lines_into_the_value = (error.line or 1) - 1 - text.count("\n", 0, at)
                raise error.at(None, line + lines_into_the_value) from None
            yield from (Record(line, item) for item in _unwrapped(value, headers))
            line, at = line + text.count("\n", at, end), end
    if in_array:
        raise InputError("errors.cut_short").at(None, line)


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        if not is_too_deep(value):
            if re.search(r"\\u[dD]", text[start:end]):
                require_utf8(value)
            return value, end
    except json.JSONDecodeError as error:
        at_the_end = error.msg.startswith("Unterminated") or len(text) - error.pos < 20
        kind = _Unfinished if at_the_end else InputError
        details: dict[str, Any] = {"column": error.colno, "detail": error.msg}
        # In a variable, the error would make a cycle with this frame, and keep `text` in memory.
        raise kind("errors.bad_json", **details).at(None, error.lineno) from None
    except ValueError as error:  # half a surrogate pair, or a number of thousands of digits
        problem = InputError("errors.bad_json", column=1, detail=str(error).partition(":")[0])
        raise problem.at(None, text.count("\n", 0, start) + 1) from None
    except RecursionError:
        pass
    line = text.count("\n", 0, start) + 1
    raise InputError("errors.too_deep", limit=DEEPEST_NESTING).at(None, line)


def is_too_deep(value: Any) -> bool:
    """Whether a JSON value is nested past the limit."""
    level = [value]
    for _ in range(DEEPEST_NESTING + 1):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return False
        level = [
            item for node in nested for item in (node.values() if type(node) is dict else node)
        ]
    return True


def _unwrapped(value: Any, headers: frozenset[str]) -> list[Any]:
    """The rows in a value that is a whole export, or else the value."""
    if not isinstance(value, dict):
        return [value]
    if not value.keys().isdisjoint(_LIST_KEYS):
        if value.keys() - {"index"} == {"columns", "data"}:  # pandas, with orient="split"
            with suppress(TypeError, ValueError):
                return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
        key = next((key for key in _LIST_KEYS if isinstance(value.get(key), dict | list)), None)
        row_keys = headers | _ROW_KEYS if key in ("response", "docs") else headers
        if key and row_keys.isdisjoint(plain_name(name) for name in value if name != key):
            inner = value[key]
            found = inner if isinstance(inner, list) else _unwrapped(inner, headers)
            if found != [inner]:
                return found
    return _from_columns(value) or [value]


def _from_columns(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """An object of columns, as pandas writes by default and as ragas's examples are typed."""
    first = next(iter(value.values()), None)
    if isinstance(first, dict) and first and all(map(str.isdecimal, first)):
        if all(
            isinstance(column, dict) and column.keys() == first.keys() for column in value.values()
        ):
            return [{name: column[row] for name, column in value.items()} for row in first]
    elif isinstance(first, list) and not value.keys().isdisjoint(("question", "user_input")):
        columns = list(value.values())
        if all(isinstance(column, list) and len(column) == len(first) for column in columns):
            return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None
