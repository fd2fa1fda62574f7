"""Reading PDFs with their layout, against pdfplumber on the same files in the same run.

Give some PDFs, or it takes those of the shared data. pdfplumber is timed at text alone, which
is less than Lastro does: no columns, furniture, hidden words or tables.
"""

import sys
import time
from pathlib import Path

import pdfplumber

from benchmarks.shared import SHARED
from lastro.files.documents import read_document
from lastro.files.inputs import Input


def with_lastro(path):
    return len(read_document(Input(path)).page_starts)


def with_pdfplumber(path):
    with pdfplumber.open(path) as pdf:
        return len([page.extract_text(layout=True) for page in pdf.pages])


def timed(read, path):
    """The pages read, and the CPU seconds."""
    start = time.process_time()
    return read(path), time.process_time() - start


def main():
    paths = list(map(Path, sys.argv[1:])) or sorted((SHARED / "data").rglob("*.pdf"))
    for read in (with_lastro, with_pdfplumber):  # Each loads its modules and fonts once.
        read(min(paths, key=lambda path: path.stat().st_size))
    rows = []
    for path in paths:
        (pages, ours), (_, theirs) = timed(with_lastro, path), timed(with_pdfplumber, path)
        rows.append((path.stem[:30], pages, ours, theirs))
    rows.append(("all", *map(sum, list(zip(*rows, strict=True))[1:])))
    print(f"{'':30} pages  Lastro  pdfplumber  ratio")
    for name, pages, ours, theirs in rows:
        print(f"{name:30} {pages:5} {ours:6.2f}s {theirs:10.2f}s {theirs / ours:5.1f}x")


if __name__ == "__main__":
    main()
