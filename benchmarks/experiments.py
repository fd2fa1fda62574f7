"""The three protocols on a small model. It takes hours on a CPU, and resumes if stopped."""

import argparse
import random
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.shared import SHARED, TRANSCRIPTS

MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
# A processor reads the shortest calls in half the time of the average one.
SHORTEST_CALLS = 14


def lastro(*arguments):
    subprocess.run(
        [sys.executable, "-m", "lastro", *map(str, arguments), "--overwrite"], check=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the four runs go")
    parser.add_argument("--model", default=MODEL)
    arguments = parser.parse_args()
    folder, calls = arguments.folder, arguments.folder / "calls"
    calls.mkdir(parents=True, exist_ok=True)

    by_length = sorted(TRANSCRIPTS.iterdir(), key=lambda path: len(path.read_bytes().split()))
    for path in by_length[:SHORTEST_CALLS]:
        shutil.copyfile(path, calls / path.name)
    lastro("questions", calls, "-o", folder / "calls.jsonl", "--per-document", 6, "--limit", 60)
    # TruthfulQA is sorted by category.
    lines = (SHARED / "data/en/truthfulqa/mc_task.jsonl").read_bytes().splitlines()
    (folder / "truthfulqa.jsonl").write_bytes(b"\n".join(random.Random(0).sample(lines, 100)))

    on_calls = (folder / "calls.jsonl", "--sources", calls, "--max-tokens", 160)
    trivia = SHARED / "data/en/triviaqa/questions.jsonl"
    for name, command in {
        "triviaqa": ("distract", trivia, "--limit", 200, "--max-tokens", 64),
        "truthfulqa": ("distract", folder / "truthfulqa.jsonl"),
        "withhold": ("withhold", *on_calls),
        "cite": ("cite", *on_calls, "--prompt", "claim-first", "--prompt", "claim-first-few-shot"),
    }.items():
        lastro("run", *command, "--model", arguments.model, "-o", folder / name)


if __name__ == "__main__":
    main()
