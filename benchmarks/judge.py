"""False passes and false alarms with a judge and without, by answer, from end to end.

    python -m benchmarks.judge [--judge SPEC] [--half tuning|unseen] [--each N] [SET...]

The sets have two labels and Lastro has more verdicts, so balanced accuracy is given both ways: with
only `unsupported` as false, as a gate on it has it, and with only `supported` as true.
"""

import argparse
from collections import Counter, defaultdict

import lastro
from benchmarks import judge_data
from benchmarks.answers import folder_of, is_true
from benchmarks.cases import by_lastro, print_score
from benchmarks.shared import rows, share
from lastro.stats.rates import Z_95

SETS = {
    "meaning": judge_data.meaning,
    "pairs": judge_data.pairs,
    "summedits": judge_data.summedits,
    "ragtruth": judge_data.ragtruth,
    "wice": judge_data.wice,
    "assin2": judge_data.assin2,
    "theses": judge_data.legal_theses,
    "findver": judge_data.findver,
    "chat": judge_data.chat,
    "financebench": judge_data.financebench,
}
_INPUTS = ("claim", "answer", "question", "context", "source", "language")


def checked(cases, judge, cache=None):
    """Each case's answer, checked without its label."""
    by_folder, found = defaultdict(list), {}
    for at, case in enumerate(cases):
        row = {"id": at, **{name: case[name] for name in _INPUTS if name in case}}
        by_folder[folder_of(case) if "context" not in case else None].append(row)
    for folder, own in by_folder.items():
        checker = lastro.Checker(sources=folder, judge=judge, cache=cache)
        found |= {answer.id: answer for answer in checker.check_answers(own)}
    return [found[at] for at in range(len(cases))]


def _balanced_accuracy(true, false, verdicts):
    """`verdicts` are those that take an answer to be true."""
    kept, let_by = (sum(own[v] for v in verdicts) / own.total() for own in (true, false))
    variance = kept * (1 - kept) / true.total() + let_by * (1 - let_by) / false.total()
    return f"{(kept + 1 - let_by) / 2:.3f} ± {Z_95 * variance**0.5 / 2:.3f}"


def print_rates(label, cases, answers):
    true, false = (
        Counter(a.verdict for a, c in zip(answers, cases, strict=True) if is_true(c) == truth)
        for truth in (True, False)
    )
    print(f"  {label}")
    for name, count in (("true", true), ("false", false)):
        if total := count.total():
            print(
                f"    {name:6} supported {share(count['supported'], total):16}"
                f" passed {share(count['supported'] + count['matched'], total):16}"
                f" accused {share(count['unsupported'], total)}"
            )
    if true and false:
        spared = _balanced_accuracy(true, false, (true + false).keys() - {"unsupported"})
        backed = _balanced_accuracy(true, false, ["supported"])
        print(f"    balanced accuracy {spared}; by `supported` {backed}", flush=True)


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
    parser.add_argument("--half", default="unseen", choices=judge_data.HALVES)
    parser.add_argument("--each", type=int, default=200, help="claims of each label")
    parser.add_argument("--misses", action="store_true", help="list the acceptance cases missed")
    options = parser.parse_args()
    for name in options.sets:
        if name == "check":
            print("cases/check.jsonl")
            score_acceptance(options.judge)
            continue
        print(f"{name}, {options.half} half")
        cases = SETS[name](options.half, options.each)
        for judge in dict.fromkeys(("none", options.judge)):
            print_rates(f"judge: {judge}", cases, checked(cases, judge))


if __name__ == "__main__":
    main()
