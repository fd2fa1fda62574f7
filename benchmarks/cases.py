"""Verdicts and finding kinds on the acceptance cases, beside plain substring matching."""

import re
import sys
from typing import NamedTuple

import lastro
from benchmarks.shared import TRANSCRIPTS, rows, share

_LABELS = ("expect", "expect_kind", "needs", "how")


class Score(NamedTuple):
    """The ids of the cases missed, each way."""

    verdicts: list
    kinds: list
    false_passes: list


def score(cases, answers):
    """`answers` holds a verdict and a set of kinds for each case. `matched` counts as a pass."""
    missed = Score([], [], [])
    for case, (verdict, kinds) in zip(cases, answers, strict=True):
        verdict = "supported" if verdict == "matched" else verdict
        if verdict != case["expect"]:
            missed.verdicts.append(case["id"])
        if case["expect_kind"] and kinds.isdisjoint(case["expect_kind"]):
            missed.kinds.append(case["id"])
        if verdict == "supported" and case["expect"] == "unsupported":
            missed.false_passes.append(case["id"])
    return missed


def by_lastro(cases, **options):
    unlabelled = ({k: v for k, v in case.items() if k not in _LABELS} for case in cases)
    results = lastro.check_many(unlabelled, **options)
    return [(result.verdict, {finding.kind for finding in result.findings}) for result in results]


def by_substring(case):
    """The quote must be in the source, and each number of the claim in the quote."""
    source = case.get("context") or (TRANSCRIPTS / case["source"]).read_text(encoding="utf-8")
    quotes = case["citation"] if isinstance(case["citation"], list) else [case["citation"]]
    if not all(quote in source for quote in quotes):
        return "unsupported", {"quote_missing"}
    if not all(
        number in " ".join(quotes) for number in re.findall(r"\d+(?:[.,]\d+)*", case["claim"])
    ):
        return "unsupported", {"missing_fact"}
    return "supported", set()


def print_score(label, cases, answers):
    missed = score(cases, answers)
    with_kinds = sum(bool(case["expect_kind"]) for case in cases)
    false = sum(case["expect"] == "unsupported" for case in cases)
    print(
        f"  {label:10} verdicts {share(len(cases) - len(missed.verdicts), len(cases)):18}"
        f" kinds {share(with_kinds - len(missed.kinds), with_kinds):18}"
        f" false claims passed {share(len(missed.false_passes), false)}"
    )
    if "--misses" in sys.argv and label == "lastro":
        print("   ", missed)


def missed_facts(cases):
    def is_right(case):
        found = lastro.extract_facts(case["text"], language=case["language"])
        quantities = [f.to_dict() for f in found if f.kind in ("number", "money", "percent")]
        return len(quantities) == len(case["expect"]) and all(
            wanted.items() <= fact.items()
            for wanted, fact in zip(case["expect"], quantities, strict=True)
        )

    return [case["id"] for case in cases if not is_right(case)]


def main():
    for file in ("cases/transcripts.jsonl", "cases/check.jsonl"):
        everything = rows(file)
        for needs in dict.fromkeys(case["needs"] for case in everything):
            cases = [case for case in everything if case["needs"] == needs]
            print(f"{file}, needs: {needs}")
            print_score("lastro", cases, by_lastro(cases, sources=TRANSCRIPTS))
            print_score("substring", cases, [by_substring(case) for case in cases])
    cases = rows("cases/facts.jsonl")
    print(
        "cases/facts.jsonl\n  lastro    ", share(len(cases) - len(missed_facts(cases)), len(cases))
    )
    right = sum(
        re.findall(r"\d+(?:\.\d+)?", case["text"]) == [fact["value"] for fact in case["expect"]]
        for case in cases
    )
    print("  substring ", share(right, len(cases)))


if __name__ == "__main__":
    main()
