"""Verdicts and finding kinds on real STJ and CARF citations, beside a substring search."""

import tempfile
from pathlib import Path

from benchmarks.cases import by_lastro, print_score
from benchmarks.shared import SHARED, rows
from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.tables import Columns

TABLES = ("data/pt/stj-scon/acordaos.jsonl", "data/pt/carf-2014/acordaos.jsonl")


def build_index(path, files):
    add_records(path, RecordReader(files, Columns({})))
    return path


def main():
    cases = rows("cases/decisions.jsonl")
    ementas = "\0".join(row["ementa"] or "" for table in TABLES for row in rows(table))
    with tempfile.TemporaryDirectory() as folder:
        index = build_index(Path(folder) / "juris.db", [SHARED / table for table in TABLES])
        print("cases/decisions.jsonl")
        print_score("lastro", cases, by_lastro(cases, index=index))
    searched = [
        ("supported", set()) if c["citation"] in ementas else ("unsupported", {"quote_missing"})
        for c in cases
    ]
    print_score("substring", cases, searched)


if __name__ == "__main__":
    main()
