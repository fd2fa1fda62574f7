"""Measure how `grade` reads a whole reply: reasoning, working, expressions, times and choices.

    python -m benchmarks.replies [--misses]

`replies.jsonl` is fictional and model-labelled: a right and a wrong reply to each question.
`--misses` lists those of the tuning half only.
"""

import json
import sys
from pathlib import Path

import lastro
from benchmarks.shared import share


def graded(half):
    """Each case of the half, with the grades of its right reply and of its wrong one."""
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        if case["half"] == half:
            options = {"question": case["question"], "judge": "none"}
            yield (
                case,
                *(lastro.grade(case[k], case["gold"], **options) for k in ("right", "wrong")),
            )


def main():
    for half in ("tuning", "unseen"):
        cases = list(graded(half))
        counts = {
            "right accepted": sum(right.correct for _, right, _ in cases),
            "right called wrong": sum(right.outcome == "wrong" for _, right, _ in cases),
            "wrong accepted": sum(wrong.correct for _, _, wrong in cases),
        }
        print(half, *(f"{name} {share(n, len(cases))}" for name, n in counts.items()), sep="  ")
        if half == "tuning" and "--misses" in sys.argv:
            for case, right, wrong in cases:
                for label, result in (("right", right), ("wrong", wrong)):
                    if result.correct != (label == "right") or result.outcome == "undecided":
                        print(f"    {label}: {case[label]!r} for {case['gold']!r}: {result!r}")


if __name__ == "__main__":
    main()
