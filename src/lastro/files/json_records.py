"""Records in JSON and JSONL."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from lastro._errors import InputError
from lastro.files.fields import plain_name

_CHUNK = 2**16
_DEEPEST_NESTING = 64
# Where an exported JSON document keeps its list of records.
_LIST_KEYS = ("response", "docs", "data", "rows", "records", "results", "items")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")


class Record(NamedTuple):
    line: int
    # A line that cannot be read is an InputError here, so that the lines after it still can be.
    value: Any


def read_lines(file: TextIO, headers: frozenset[str]) -> Iterator[Record]:
    for number, line in enumerate(file, 1):
        if line.strip():
            yield from _line(line, number, headers)


def _line(line: str, number: int, headers: frozenset[str]) -> Iterator[Record]:
    try:
        value, end = _decode(line, len(line) - len(line.lstrip()))
        if line[end:].strip(" \t\r\n,"):
            raise InputError("errors.bad_json", column=end + 1, detail="Extra data")
    except InputError as error:
        yield Record(number, error)
    else:
        yield from (Record(number, item) for item in _unwrapped(value, headers))


def read_values(file: TextIO, headers: frozenset[str]) -> Iterator[Record]:
    """An array of records, or objects that span lines. Memory holds one record, not the file."""
    text, at, line = "", 0, 1
    in_array = False
    while True:
        gap = _BETWEEN_VALUES.match(text, at)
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
                # The record may only be cut by the end of what was read.
                if more := file.read(max(_CHUNK, len(text) - at)):
                    text, at = text[at:] + more, 0
                    continue
                raise error.at(
                    None, line + (error.line or 1) - 1 - text.count("\n", 0, at)
                ) from None
            yield from (Record(line, item) for item in _unwrapped(value, headers))
            line, at = line + text.count("\n", at, end), end
    if in_array:
        raise InputError("errors.cut_short").at(None, line)


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        if _depth(value) <= _DEEPEST_NESTING:
            if re.search(r"\\u[dD]", text[start:end]):
                json.dumps(value, ensure_ascii=False).encode()
            return value, end
    except json.JSONDecodeError as error:
        problem = InputError("errors.bad_json", column=error.colno, detail=error.msg)
        raise problem.at(None, error.lineno) from None
    except ValueError as error:  # half a surrogate pair, or a number of thousands of digits
        problem = InputError("errors.bad_json", column=1, detail=str(error).partition(":")[0])
        raise problem.at(None, text.count("\n", 0, start) + 1) from None
    except RecursionError:
        pass
    line = text.count("\n", 0, start) + 1
    raise InputError("errors.too_deep", limit=_DEEPEST_NESTING).at(None, line)


def _depth(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value
    nested = (child for child in children if isinstance(child, dict | list))
    return 1 + max(map(_depth, nested), default=0) if isinstance(value, dict | list) else 0


def _unwrapped(value: Any, headers: frozenset[str]) -> list[Any]:
    if isinstance(value, dict):
        key = next((key for key in _LIST_KEYS if isinstance(value.get(key), dict | list)), None)
        if key and headers.isdisjoint(plain_name(name) for name in value if name != key):
            inner = value[key]
            found = inner if isinstance(inner, list) else _unwrapped(inner, headers)
            if found != [inner]:
                return found
    return [value]
