"""Every result of a run as a row of a spreadsheet, whatever the command."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from lastro.files.runs import RunReader
from lastro.grading.graded import as_shown
from lastro.languages import table
from lastro.report.exports.sheets import Column, Sheet, Value
from lastro.report.words import Words

# Offsets and counts, which only a program reads.
_LEFT_OUT = frozenset({"numeric_evidence", "position", "span", "source_hash", "around", "tables"})
_SPANS = frozenset({"citations", "evidence", "passages"})
# The user's own values, which are texts even if they look like numbers.
_AS_GIVEN = frozenset({"id", "answer", "gold"})
_WIDE = _SPANS | {"claim", "question", "messages", "answer", "gold", "text"}
# The columns of codes that also get their names in words, and the messages that hold those.
_NAMED = {"verdict": "report", "outcome": "grade", "findings": "kinds", "reasons": "reasons"}
_MOST_COLUMNS = 500
# Past this, a spreadsheet rounds a whole number.
_MOST_EXACT = 10**11


def results_sheet(run: RunReader, words: Words) -> Sheet:
    """Reads the run twice: for its columns, and then as the rows are written."""
    used: dict[str, bool] = {}
    for row in _rows(run, words):
        for name, value in row.items():
            if name in used or len(used) < _MOST_COLUMNS:
                used[name] = used.get(name, False) or value not in (None, "")
    names = [name for name, has_a_value in used.items() if has_a_value]
    columns = [Column(name, 60 if name in _WIDE else 18) for name in names]
    return Sheet("results", columns, (list(map(row.get, names)) for row in _rows(run, words)))


def _rows(run: RunReader, words: Words) -> Iterator[dict[str, Value]]:
    for result in run.results(msgspec.json.Decoder(dict[str, Any]).decode):
        facts = result.pop("facts", None) if run.command == "facts" else None
        for fact in facts or [{}]:
            yield dict(_cells(result | fact, words))


def _cells(result: Mapping[str, Any], words: Words) -> Iterator[tuple[str, Value]]:
    for name, value in result.items():
        if name in _LEFT_OUT:
            continue
        if name in _SPANS:
            yield name, "\n".join(span["text"] for span in value)
        elif name == "findings":
            yield from _codes(name, [finding["kind"] for finding in value], words)
            yield "messages", "\n".join(finding["message"] for finding in value)
        elif name in _NAMED:
            yield from _codes(name, value if isinstance(value, list) else [value or ""], words)
        elif name in _AS_GIVEN:
            yield name, as_shown(value)
        elif isinstance(value, dict):
            yield from ((f"{name}.{inner}", _value(own)) for inner, own in value.items())
        else:
            yield name, _value(value)


def _codes(name: str, codes: list[str], words: Words) -> Iterator[tuple[str, Value]]:
    names = table(words.lang, f"messages/{_NAMED[name]}")
    yield name, "; ".join(codes)
    yield f"{name}_{words.lang}", "; ".join(names.get(code, code) for code in codes)


def _value(value: Any) -> Value:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < _MOST_EXACT):
        return value
    return as_shown(value)
