"""A judge's false passes and false alarms, end to end through `lastro.check_many`.

    python -m benchmarks.judge [--judge SPEC] [--half tune|report] [--each N] [SET...]

The sets have two labels and Lastro has more verdicts, so each set is scored both ways. "Not
accused" takes only `unsupported` as false, as a gate on it does. "Supported" takes only `supported`
as true. What lies between them is "left open".
"""

import argparse

import lastro
from benchmarks import judge_data
from benchmarks.cases import by_lastro, print_score
from benchmarks.shared import rows, share
from lastro.stats.rates import Z_95

SETS = {
    "ragtruth": judge_data.ragtruth,
    "wice": judge_data.wice,
    "assin2": judge_data.assin2,
    "theses": judge_data.legal_theses,
}
_INPUTS = ("id", "claim", "context", "language")


def print_errors(label, cases, taken_as_true):
    true = [t for t, c in zip(taken_as_true, cases, strict=True) if c["expect"] == "supported"]
    false = [t for t, c in zip(taken_as_true, cases, strict=True) if c["expect"] != "supported"]
    alarms, passes = true.count(False) / len(true), false.count(True) / len(false)
    variance = alarms * (1 - alarms) / len(true) + passes * (1 - passes) / len(false)
    print(
        f"  {label:22} balanced accuracy {1 - (alarms + passes) / 2:.3f}"
        f" ± {Z_95 * variance**0.5 / 2:.3f}"
        f"  false claims let by {share(false.count(True), len(false)):17}"
        f" true claims missed {share(true.count(False), len(true))}"
    )


def score_set(cases, judge):
    unlabelled = [{name: case[name] for name in _INPUTS if name in case} for case in cases]
    by_rules = [result.verdict for result in lastro.check_many(unlabelled)]
    verdicts = [result.verdict for result in lastro.check_many(unlabelled, judge=judge)]
    print_errors("no judge, not accused", cases, [v != "unsupported" for v in by_rules])
    print_errors("not accused", cases, [v != "unsupported" for v in verdicts])
    print_errors("supported", cases, [v == "supported" for v in verdicts])
    left_open = sum(v not in ("supported", "unsupported") for v in verdicts)
    print(f"  left open {share(left_open, len(cases))}", flush=True)


def score_acceptance(judge):
    cases = rows("cases/check.jsonl")
    # With a judge, `matched` no longer counts as `supported`.
    answers = [
        ("unverified" if verdict == "matched" else verdict, kinds)
        for verdict, kinds in by_lastro(cases, judge=judge)
    ]
    print_score("lastro", cases, answers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["check", *SETS])
    parser.add_argument("--judge", default="local")
    parser.add_argument("--half", default="report", choices=("tune", "report"))
    parser.add_argument("--each", type=int, default=200, help="claims of each label")
    parser.add_argument("--misses", action="store_true", help="list the acceptance cases missed")
    options = parser.parse_args()
    for name in options.sets:
        if name == "check":
            print("cases/check.jsonl")
            score_acceptance(options.judge)
        else:
            print(f"{name}, {options.half} half")
            score_set(SETS[name](options.half, options.each), options.judge)


if __name__ == "__main__":
    main()
