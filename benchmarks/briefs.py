"""Real single-judge decisions, checked as briefs against every public table. There are no labels.

Judges misquote too, so read the faults (`--misses`) before taking one for a false alarm.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import lastro
from benchmarks.decisions import build_index
from benchmarks.shared import SHARED, rows


def main():
    folders = ("stj-*", "carf-*", "sumulas-temas", "tj")
    files = [
        path for folder in folders for path in sorted((SHARED / "data/pt").glob(f"{folder}/*"))
    ]
    decisions = rows("data/pt/stj-monocraticas-2025/decisoes.jsonl")
    with tempfile.TemporaryDirectory() as folder:
        index = build_index(Path(folder) / "juris.db", files)
        results = list(
            lastro.check_many(({"answer": d["decisao"]} for d in decisions), index=index)
        )
    cited = [result for result in results if result.position]
    print(
        len(decisions),
        "decisions,",
        len(cited),
        "citations,",
        sum(bool(r.citations) for r in cited),
        "with a quote",
    )
    print(dict(Counter(result.verdict for result in cited)))
    print(dict(Counter(finding.kind for result in cited for finding in result.faults)))
    if "--misses" in sys.argv:
        print(*(f"{r.source}: {f.message}" for r in cited for f in r.faults), sep="\n")


if __name__ == "__main__":
    main()
