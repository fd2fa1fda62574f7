"""Measure short-answer grading against people's labels, beside two string tests.

    python -m benchmarks.grading [--judge]

The rules were tuned on the half of each set whose question has an even CRC-32; the other half is
printed as "held out". Only `exact` and `variant` count as accepted, so an `undecided` right answer
is a false reject.
"""

import argparse
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.shared import SHARED
from benchmarks.shared import rows as read
from lastro.grading.answers import ShortAnswer, grade_answers
from lastro.grading.forms import normalise
from lastro.grading.results import Grade
from lastro.grading.translation import TranslationJudge
from lastro.models.embeddings import EmbeddingJudge

Row = dict[str, Any]
Graded = list[tuple[Row, Grade]]


def grade(rows: Sequence[Row], judge: TranslationJudge | None = None) -> Graded:
    answers = (ShortAnswer(row["answer"], row["gold"], row.get("question")) for row in rows)
    return list(zip(rows, grade_answers(answers, judge=judge), strict=True))


def is_for_tuning(row: Row) -> bool:
    return zlib.crc32((row["question"] or row["gold"][0]).encode()) % 2 == 0


def halves(graded: Graded) -> Iterator[tuple[str, Graded]]:
    yield "all", graded
    yield "tuning", [pair for pair in graded if is_for_tuning(pair[0])]
    yield "held out", [pair for pair in graded if not is_for_tuning(pair[0])]


def matches_exactly(row: Row) -> bool:
    return normalise(row["answer"]) in map(normalise, row["gold"])


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags) / len(flags):.3f}" if flags else "  -  "


def cases(shared: Path) -> None:
    rows = [row for row in read(shared / "cases/grade.jsonl") if row["id"].startswith("answer-")]
    graded = grade(rows)
    missed = [row["id"] for row, result in graded if result.outcome != row["expect"]]
    contained = [g.contains == (row["expect"] in ("exact", "variant")) for row, g in graded]
    print(f"Cases (target: all): {len(rows) - len(missed)} of {len(rows)}", *missed)
    print(f"  contains, right or wrong only: {share(contained)}")


def against_people(name: str, path: Path) -> None:
    print(f"\n{name}: accuracy (false accepts, false rejects)")
    for half, graded in halves(grade(read(path))):
        truth = [row["label"] == "correct" for row, _ in graded]
        methods = {
            "lastro": [result.correct for _, result in graded],
            "contains": [result.contains for _, result in graded],
            "exact": [matches_exactly(row) for row, _ in graded],
        }
        cells = []
        for method, accepted in methods.items():
            pairs = list(zip(accepted, truth, strict=True))
            errors = pairs.count((True, False)), pairs.count((False, True))
            cells.append(f"{method} {share([a == b for a, b in pairs])} {errors}")
        undecided = sum(result.outcome == "undecided" for _, result in graded)
        print(f"  {half:9} n={len(graded):<5}", *cells, f"undecided {undecided}", sep="  ")


def abstention(path: Path) -> None:
    print("\nFinanceBench abstention (target: kappa >= 0.80)")
    for half, graded in halves(grade(read(path))):
        pairs = [(g.outcome == "abstained", row["label"] == "abstained") for row, g in graded]
        n = len(pairs)
        ours, theirs = sum(a for a, _ in pairs) / n, sum(b for _, b in pairs) / n
        chance = ours * theirs + (1 - ours) * (1 - theirs)
        kappa = (sum(a == b for a, b in pairs) / n - chance) / (1 - chance)
        false, missed = pairs.count((True, False)), pairs.count((False, True))
        print(f"  {half:9} n={n:<5} kappa {kappa:.3f}  false {false}  missed {missed}")


def across_scripts(
    label: str, right: list[Row], wrong: list[Row], judge: TranslationJudge | None
) -> None:
    for (half, good), (_, bad) in zip(
        halves(grade(right, judge)), halves(grade(wrong, judge)), strict=True
    ):
        print(
            f"  {label:16} {half:9} n={len(good):<5}"
            f" accepted {share([g.correct for _, g in good])}"
            f"  called wrong {share([g.outcome == 'wrong' for _, g in good])}"
            f"  contains {share([g.contains for _, g in good])}"
            f"  exact {share([matches_exactly(row) for row, _ in good])}"
            f" | mismatched n={len(bad):<5} accepted {share([g.correct for _, g in bad])}"
        )


def xquad(folder: Path, judge: TranslationJudge | None) -> None:
    print("\nXQuAD (targets, Hindi names: >= 0.80, >= 0.93 with a judge; mismatched <= 0.02)")
    sets = read(folder / "pairs.jsonl"), read(folder / "mismatched.jsonl")
    for language in dict.fromkeys(row["language"] for row in sets[0]):
        for kind in ("name", "number", "phrase"):
            right, wrong = (
                [row for row in rows if (row["language"], row["kind"]) == (language, kind)]
                for rows in sets
            )
            across_scripts(f"{language} {kind}", right, wrong, None)
            if judge:
                across_scripts(f"{language} {kind}+judge", right, wrong, judge)


def wikidata(path: Path) -> None:
    print("\nWikidata names (mismatched: each name against the next one's gold)")
    rows = read(path)
    for language in dict.fromkeys(row["language"] for row in rows):
        right = [row for row in rows if row["language"] == language]
        neighbours = pairwise(right)
        wrong = [a | {"gold": b["gold"]} for a, b in neighbours if a["gold"] != b["gold"]]
        across_scripts(language, right, wrong, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", action="store_true", help="also run the embedding model")
    arguments = parser.parse_args()
    data = SHARED / "data/en"
    cases(SHARED)
    against_people("EVOUNA NQ (target >= 0.88)", data / "evouna/nq.jsonl")
    against_people("EVOUNA TriviaQA (target >= 0.95)", data / "evouna/tq.jsonl")
    against_people("NQ301", data / "nq301/answers.jsonl")
    abstention(data / "financebench/answers.jsonl")
    xquad(data / "xquad", EmbeddingJudge() if arguments.judge else None)
    wikidata(data / "wikidata_names/pairs.jsonl")


if __name__ == "__main__":
    main()
