"""`lastro agree` on real labels, and its speed on 100,000 made-up ones."""

import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from typer.testing import CliRunner

import lastro
from benchmarks.shared import rows, share
from lastro.agreement.accuracy import corrected
from lastro.agreement.cells import PostStratum
from lastro.agreement.questions import QUESTIONS
from lastro.cli.app import app
from lastro.files.labels.sample import Sample
from lastro.stats.agreement import krippendorff_alpha


def nq301(samples=1000, size=100):
    """People labelled every answer, so each sample's interval can be held to the truth."""
    answers = {row["id"]: row for row in rows("data/en/nq301/answers.jsonl")}
    alpha = krippendorff_alpha(list(filter(None, row["annotators"])) for row in answers.values())
    print(f"nq301 annotators: alpha {alpha.value:.3f} ({alpha.low:.3f} to {alpha.high:.3f})")
    outcomes = {
        id: lastro.grade(row["answer"], row["gold"], question=row["question"]).outcome
        for id, row in answers.items()
    }
    truth = sum(row["label"] == "wrong" for row in answers.values()) / len(answers)
    question, held = QUESTIONS["answer"], 0
    for seed in range(samples):
        cells = [
            PostStratum(
                s.verdict, s.population, Counter((answers[id]["label"],) for id in s.sampled)
            )
            for s in Sample(seed=seed).covering(outcomes, size).strata
        ]
        rate = corrected(question, cells, question.faults)
        held += rate["low"] <= truth <= rate["high"]
    print(f"wrong by the people {truth:.1%}, by Lastro {rate['uncorrected']:.1%}")
    print(f"samples of {size} whose corrected interval holds the truth: {share(held, samples)}")


def speed(reviewers, each, labels):
    rng = random.Random(0)
    lines = ["id,reviewer,label"]
    for item in range(100_000 // each):
        right = rng.randrange(labels)
        for who in rng.sample(range(reviewers), each):
            lines.append(f"{item},r{who},l{right if rng.random() < 0.8 else rng.randrange(labels)}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "labels.csv").write_text("\n".join(lines), encoding="utf-8")
        started = time.process_time()
        done = CliRunner().invoke(app, ["agree", f"{folder}/labels.csv", "-o", f"{folder}/out"])
        assert done.exit_code == 0, done.output
    seconds = time.process_time() - started
    print(f"{reviewers} reviewers, {each} an item, {labels} labels: {seconds:.1f} s of CPU")


if __name__ == "__main__":
    for shape in ((2, 2, 3), (50, 50, 5), (2000, 5, 200)):
        speed(*shape)
    nq301()
