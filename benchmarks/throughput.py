"""`lastro check` as a whole process: against a bare script, at ten times the size, and starting.

The claims cite every numeric sentence of the ECTSum calls in turn. A fifth repeat their citation,
and the rest reword it, quote part of it, or change a figure in the claim or in the quote.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.shared import SHARED, TRANSCRIPTS
from benchmarks.shared import rows as shared_rows

FILING = "AAPL_10-Q.html"
BARE = """
import json, re, sys
from functools import cache
from pathlib import Path
number = re.compile(r"[$]?\\d[\\d,]*(?:\\.\\d+)?%?")
source = cache(lambda name: Path(sys.argv[2], name).read_text(encoding="utf-8"))
passed = 0
for line in open(sys.argv[1], encoding="utf-8"):
    row = json.loads(line)
    found = source(row["source"]).find(row["citation"]) >= 0
    passed += found & (set(number.findall(row["claim"])) <= set(number.findall(row["citation"])))
"""
_FIGURE = re.compile(r"(?<=\$)\d+|\d+(?=(?:\.\d+)?%)")
_OPENINGS = ("", "Management said that", "According to the call,", "The company noted:", "Notably,")
_CLOSINGS = ("", ", it said", ", per the call", ", as reported", ", management added")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    # Of the largest process.
    peak_mib: float


def claims(total):
    sentences = [
        (path.name, line)
        for path in sorted(TRANSCRIPTS.iterdir())
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(r"\d", line)
    ]
    chance, seen = random.Random(0), set()
    for name, sentence in cycle(sentences):
        claim, citation = _varied(sentence, chance)
        while (key := hash((name, claim))) in seen:
            claim = f"{chance.choice(_OPENINGS[1:])} {claim.rstrip('.')}{chance.choice(_CLOSINGS)}."
        seen.add(key)
        yield {"id": len(seen), "source": name, "claim": claim, "citation": citation}
        if len(seen) == total:
            return


def _varied(sentence, chance):
    changed = _FIGURE.sub(lambda m: str(int(m[0]) + chance.randint(1, 90)), sentence, count=1)
    words, draw = sentence.split(), chance.random()
    if draw < 0.2:
        return sentence, sentence
    if draw < 0.3:
        return changed, changed
    if draw < 0.5:
        return changed, sentence
    if draw < 0.75:
        return " ".join(words[chance.randrange(len(words) // 3 + 1) :]), sentence
    reworded = sentence.replace("%", " percent").replace("We ", "The company ").rstrip(".")
    return f"{chance.choice(_OPENINGS)} {reworded}{chance.choice(_CLOSINGS)}.".strip(), sentence


def write(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def measure(*arguments, repeats=1):
    """The quickest of some runs of Python with these arguments."""
    costs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL
        )
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0, arguments
        seconds = time.perf_counter() - started
        costs.append(Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024))
    return min(costs)


def check(rows, *options, repeats=1):
    output = ("-o", rows.with_suffix(""), "--overwrite")
    return measure("-m", "lastro", "check", rows, *output, *options, repeats=repeats)


def tell(name, cost, base):
    ratios = [own / other for own, other in zip(cost, base, strict=True)]
    print(
        f"{name:34}{cost.seconds:8.2f} s {ratios[0]:5.1f}x{cost.cpu_seconds:9.2f} s of CPU"
        f" {ratios[1]:5.1f}x{cost.peak_mib:6.0f} MiB {ratios[2]:5.2f}x",
        flush=True,
    )


def against_a_bare_script(folder, total):
    rows = write(folder / "claims.jsonl", claims(total))
    bare = measure("-c", BARE, rows, TRANSCRIPTS, repeats=3)
    tell(f"bare script, {total} claims", bare, bare)
    tell("check", check(rows, "--sources", TRANSCRIPTS), bare)
    tell("check --jobs 1", check(rows, "--sources", TRANSCRIPTS, "--jobs", 1), bare)


def more_rows(folder, total):
    few, many = (
        check(write(folder / "claims.jsonl", claims(n)), "--sources", TRANSCRIPTS)
        for n in (total, 10 * total)
    )
    tell(f"{total} claims", few, few)
    tell(f"{10 * total} claims", many, few)


def longer_sources(folder, _):
    calls = "\n".join(path.read_text(encoding="utf-8") for path in sorted(TRANSCRIPTS.iterdir()))
    refrain = "Revenue was up 5% in the quarter, and margin was up 5% in the quarter. "
    near_miss = (refrain * 4).replace("margin", "volume", 1)
    for name, text, rows in (
        ("calls", calls, [{**row, "source": "long.txt"} for row in claims(100)]),
        (
            "a near miss",
            refrain * 30_000,
            [{"claim": near_miss, "citation": near_miss, "source": "long.txt"}],
        ),
    ):
        costs, size = [], len(text) // 10
        for length in (size, 10 * size):
            (folder / "long.txt").write_text(text[:length], encoding="utf-8")
            costs.append(check(write(folder / "long.jsonl", rows), "--sources", folder))
            tell(f"{name}, {length} characters", costs[-1], costs[0])


def more_cells(folder, _):
    costs = []
    for count in (1000, 10_000):
        lines = (f"| Store {n} | {n}.1 | {n}.2 | {n}.3 | {n}.4 |" for n in range(count))
        table = "| In millions | 2031 | 2030 | 2029 | 2028 |\n|---|---|---|---|---|\n"
        answer = " ".join(f"Store {n} sold ${n}.2 million in 2031." for n in range(50, 70))
        row = {"answer": answer, "context": table + "\n".join(lines)}
        costs.append(check(write(folder / "cells.jsonl", [row])))
        tell(f"a table of {4 * count} cells", costs[-1], costs[0])


def more_passages(folder, _):
    rows, costs = list(claims(8000)), []
    for count in (800, 8000):
        answer = " ".join(row["claim"] for row in rows[:800:40])
        row = {"answer": answer, "context": [row["citation"] for row in rows[:count]]}
        costs.append(check(write(folder / "passages.jsonl", [row])))
        tell(f"{count} passages", costs[-1], costs[0])


def a_filing_read_before(*_):
    """The first answer has to read the filing. Each later one has five other claims."""
    import lastro

    def answers(label):
        cases = shared_rows("data/en/filings/claims.jsonl")
        said = [own["claim"] for own in cases if (own["source"], own["label"]) == (FILING, label)]
        return ["In short:\n- " + "\n- ".join(said[at : at + 5]) for at in range(0, len(said), 5)]

    def seconds(answer):
        started = time.process_time()
        checker.check_answer(answer, question="What does the filing report?", source=FILING)
        return time.process_time() - started

    true, (first, *false) = answers("supported"), answers("unsupported")
    lastro.check_answer(first, true[0], judge="none")  # Imports and patterns.
    checker = lastro.Checker(sources=SHARED / "data/en/filings/sources", judge="none")
    reading = seconds(first)
    print(f"{FILING}: {reading:.2f} s of CPU for the first answer")
    for name, later in (("true", true), ("false", false)):
        share = reading / median(map(seconds, later))
        print(f"  the median of {len(later)} {name} ones: 1/{share:.0f}")


def starting(folder, _):
    row = {"claim": "Sales were $5 million.", "citation": "We sold $5 million."}
    one = write(folder / "one.jsonl", [{**row, "context": "Hello. We sold $5 million."}])
    bare = measure("-c", "pass", repeats=20)
    tell("python -c pass", bare, bare)
    tell("lastro --help", measure("-m", "lastro", "--help", repeats=10), bare)
    tell("one claim", measure("-m", "lastro", "check", one, repeats=10), bare)
    tell("one claim, with its report", check(one, repeats=10), bare)


PARTS = {
    "bare": against_a_bare_script,
    "rows": more_rows,
    "sources": longer_sources,
    "cells": more_cells,
    "passages": more_passages,
    "filing": a_filing_read_before,
    "start": starting,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--claims", type=int, default=50_000)
    arguments = parser.parse_args()
    for part in arguments.parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder), arguments.claims)


if __name__ == "__main__":
    main()
