"""Whole answers against real documents, with no judge: true ones accused, false ones passed.

Each set is split by document. Errors are read on the `tuning` half, which is all that `--misses`
shows, and the `unseen` half is the one to report. Name some sets to run only those.
"""

import random
import re
import sys
from collections import Counter
from itertools import groupby

import lastro
from benchmarks.shared import SHARED, half, rows, share

# Each set's file, and the folder of the sources that its rows name.
SETS = {
    "chat": ("cases/chat.jsonl", "data"),
    "pdf": ("cases/pdf.jsonl", "data"),
    "financebench": ("data/en/financebench/grounded.jsonl", None),
    "tatqa": ("data/en/tatqa/answers.jsonl", None),
    "filings": ("data/en/filings/claims.jsonl", "data/en/filings/sources"),
    "findver": ("data/en/findver/claims.jsonl", None),
    "answers": ("cases/answers.jsonl", None),
}
PASSING = ("supported", "matched")
_FOLDERS = ("en/ectsum/transcripts", "en/releases", "pt/bank-calls")
_LABELS = ("label", "expect", "expect_kind", "needs", "how", "wrong", "explanation")


def halves(name, cases):
    """Six filings are too few for a hash to split evenly, so they alternate."""
    documents = [case.get("source") or str(case.get("context")) for case in cases]
    if name != "filings":
        return [half(document) for document in documents]
    order = sorted(set(documents))
    return [("tuning", "unseen")[order.index(document) % 2] for document in documents]


def folder_of(case):
    """The folder of calls or releases that holds a case's source."""
    folders = (SHARED / "data" / own for own in _FOLDERS)
    return next(own for own in folders if (own / case["source"]).exists())


def checked(case, folder):
    """The results of a case, checked without its labels."""
    sources = folder_of(case) if folder == "data" else folder and SHARED / folder
    row = {name: value for name, value in case.items() if name not in _LABELS}
    return list(lastro.check_many([row], sources=sources))


def outcome(results):
    verdicts = {result.verdict for result in results}
    if "unsupported" in verdicts:
        return "accused"
    return "passed" if verdicts - {"abstained"} and "unverified" not in verdicts else "open"


def is_true(case):
    return case.get("label", case.get("expect")) in ("supported", "correct")


def is_right(case, got):
    """Where a case needs a judge, to leave it open is right too."""
    allowed = got == "open" and case.get("needs") == "meaning"
    return allowed or got == ("passed" if is_true(case) else "accused")


def has_a_figure(result):
    kinds = {fact.kind for fact in lastro.extract_facts(result.claim)}
    return result.verdict != "abstained" and not kinds.isdisjoint(("money", "percent", "number"))


def measure(name, only=None):
    """For each half, the counts of each outcome. Also each case that is not right."""
    file, folder = SETS[name]
    cases = rows(file)
    counts, misses = {"tuning": Counter(), "unseen": Counter()}, []
    for case, side in zip(cases, halves(name, cases), strict=True):
        if only not in (None, side):
            continue
        results = checked(case, folder)
        truth, got = "true" if is_true(case) else "false", outcome(results)
        counts[side].update([truth, f"{truth} {got}"])
        counts[side]["right"] += is_right(case, got)
        for result in filter(has_a_figure, results) if truth == "true" else ():
            counts[side].update(figures=1, figures_passed=result.verdict in PASSING)
        if side == "tuning" and not is_right(case, got):
            misses.append((case, got, results))
    return counts, misses


def print_rates(name, side, count):
    def rate(truth, got):
        return f"{got} {share(count[f'{truth} {got}'], count[truth]):17}"

    print(f"{name}, {side}")
    print("  true: ", rate("true", "passed"), rate("true", "accused"))
    print("  false:", rate("false", "passed"), rate("false", "accused"))
    if name in ("chat", "pdf"):
        print(
            "  true claims with a figure passed", share(count["figures_passed"], count["figures"])
        )
    elif name == "answers":
        print("  right", share(count["right"], count["true"] + count["false"]))
    elif name != "financebench":
        spared = 1 - count["true accused"] / count["true"]
        print(f"  balanced accuracy {(spared + count['false accused'] / count['false']) / 2:.3f}")


def print_misses(misses):
    for got, group in groupby(sorted(misses, key=lambda miss: miss[1]), lambda miss: miss[1]):
        for case, _, results in group:
            print(f"{got}: {case['id']} {case.get('how', '')} {case.get('question', '')}")
            for result in results:
                print("   ", repr(result).replace("\n", "\n    "))


def chance():
    """How often a made-up result passes, in answer to TAT-QA's questions of arithmetic."""
    generator, passed, tried = random.Random(0), 0, 0
    for case in rows(SETS["tatqa"][0]):
        true = re.search(r"\d[\d,]*(?:\.\d+)?", case["answer"]) if case["how"] == "result" else None
        for _ in range(10) if true else ():
            # Two digits, as a writer who rounds gives, match by chance far more often than four.
            amount = float(true[0].replace(",", ""))
            made_up = float(f"{amount * generator.uniform(0.3, 3):.2g}")
            if abs(made_up - amount) > 0.1 * amount and made_up != round(amount):
                answer = case["answer"].replace(true[0], f"{made_up:,.10g}")
                passed += outcome(checked({**case, "answer": answer}, None)) == "passed"
                tried += 1
    print("made-up results passed", share(passed, tried))


def main():
    only = "tuning" if "--tuning" in sys.argv else None
    named = [name for name in sys.argv[1:] if name in (*SETS, "chance")] or [*SETS, "chance"]
    for name in named:
        if name == "chance":
            chance()
            continue
        counts, misses = measure(name, only)
        if "--misses" in sys.argv:
            print_misses(misses)
        for side, count in counts.items():
            if count:
                print_rates(name, side, count)


if __name__ == "__main__":
    main()
