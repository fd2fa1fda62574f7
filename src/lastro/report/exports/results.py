"""Every result of a run as a row of a spreadsheet, whatever the command."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import msgspec

from lastro.files.runs import RunReader
from lastro.grading.graded import as_shown
from lastro.languages import table
from lastro.report.exports.sheets import Column, ExportSheet, Value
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
_ROWS_IN_A_BATCH = 500
# Past this, a spreadsheet rounds a whole number.
_MOST_EXACT = 10**11


def results_sheet(run: RunReader, words: Words) -> ExportSheet:
    """A sheet of the columns that any result fills. Its rows wait on disk until those are known."""
    waiting = tempfile.TemporaryFile()  # noqa: SIM115
    used: dict[str, bool] = {}
    sizes, rows = [], _rows(run, words)
    while batch := list(islice(rows, _ROWS_IN_A_BATCH)):
        for name in dict.fromkeys(chain.from_iterable(batch)):
            if not used.get(name) and (name in used or len(used) < _MOST_COLUMNS):
                used[name] = any(row.get(name) not in (None, "") for row in batch)
        sizes.append(waiting.write(msgspec.msgpack.encode(batch)))
    names = [name for name, has_a_value in used.items() if has_a_value]

    def read_back() -> Iterator[list[Value]]:
        with waiting:
            waiting.seek(0)
            for size in sizes:
                batch = msgspec.msgpack.decode(waiting.read(size))
                yield from (list(map(row.get, names)) for row in batch)

    return ExportSheet("results", [Column(n, 60 if n in _WIDE else 18) for n in names], read_back())


def _rows(run: RunReader, words: Words) -> Iterator[dict[str, Value]]:
    for result in run.results(msgspec.json.Decoder(dict[str, Any]).decode):
        facts = result.pop("facts", None) if run.command == "facts" else None
        for fact in facts or [{}]:
            yield _cells(result | fact, words.lang)


def _cells(result: Mapping[str, Any], lang: str) -> dict[str, Value]:
    cells: dict[str, Value] = {}
    for name, value in result.items():
        if name in _LEFT_OUT:
            continue
        if name in _SPANS:
            cells[name] = "\n".join([span["text"] for span in value])
        elif name == "findings":
            cells |= _codes(name, tuple([finding["kind"] for finding in value]), lang)
            cells["messages"] = "\n".join([finding["message"] for finding in value])
        elif name in _NAMED:
            cells |= _codes(name, tuple(value) if isinstance(value, list) else (value or "",), lang)
        elif value is None or type(value) is str:
            cells[name] = value
        elif name in _AS_GIVEN:
            cells[name] = as_shown(value)
        elif isinstance(value, dict):
            for inner, own in value.items():
                cells[f"{name}.{inner}"] = own if type(own) is str else _value(own)
        else:
            cells[name] = _value(value)
    return cells


@lru_cache(maxsize=1024)
def _codes(name: str, codes: tuple[str, ...], lang: str) -> dict[str, Value]:
    names = table(lang, f"messages/{_NAMED[name]}")
    return {name: "; ".join(codes), f"{name}_{lang}": "; ".join(names.get(c, c) for c in codes)}


def _value(value: Any) -> Value:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < _MOST_EXACT):
        return value
    return as_shown(value)
