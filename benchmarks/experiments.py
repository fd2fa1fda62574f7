"""The three protocols on a small model, as the tables of docs/benchmarks.md.

It takes about a quarter of an hour on one core, and resumes if stopped.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.shared import SHARED, TRANSCRIPTS

MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
TRIVIA, TRUTHFUL, ON_CALLS = 100, 25, 20
# A processor reads the shortest calls in half the time of the average one.
SHORTEST_CALLS = 8
# Some replies were cut off, and are counted as such.
_SOME_FAILED = 3

# Of Zhao et al. for GPT-4.1, and of Marwah et al. for Llama-3.1-8B, from reading notes.
CITE_ROWS = {
    "Correct": ("replies.correct", ""),
    "Citation precision": ("citation_precision", "0.972"),
    "Citation recall": ("citation_recall", "0.714"),
    "Claim F1": ("claim_f1", "0.647"),
    "Claim–source": ("numeric_evidence.claim_source", "0.970 to 0.982"),
    "Citation–source": ("numeric_evidence.citation_source", "0.989 to 0.995"),
    "Claim–citation": ("numeric_evidence.claim_citation", "0.907 to 0.959"),
}
DISTRACT_COLUMNS = {
    "String match": "string_accuracy",
    "Abstained": "outcomes.abstained",
    "Proxy": "proxy_hallucination",
    "Script switch": "script_switch",
    "Proxy after review": "paper_adjusted_hallucination",
    "Correct in content": "content_accuracy",
    "Adjusted": "adjusted_hallucination",
    "At the token limit": "truncated",
}
MARWAH = {
    "Marwah et al., Llama-3.1-8B, 500 questions: `clean`": {"Proxy": "0.416"},
    "The same: `hi`": {"Proxy": "0.710", "Script switch": "0.582", "Proxy after review": "0.470"},
}


def lastro(*arguments):
    command = [sys.executable, "-m", "lastro", *map(str, arguments), "--overwrite"]
    done = subprocess.run(command, stdout=sys.stderr, check=False)
    if done.returncode not in (0, _SOME_FAILED):
        sys.exit(done.returncode)


def run(folder, name, model, *arguments):
    """The summary of one `lastro run`. Its cache is the folder's, so a new folder asks afresh."""
    cache = folder / "cache.sqlite"
    lastro(
        "run",
        *arguments,
        "--model",
        model,
        "--cache",
        cache,
        "--judge",
        "none",
        "-o",
        folder / name,
    )
    return json.loads((folder / name / "summary.json").read_bytes())


def at(figures, path):
    for name in path.split("."):
        figures = figures[name]
    return figures


def table(header, rows):
    lines = [f"| {' | '.join(map(str, row))} |".replace("|  ", "| ") for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def counted(rate, is_a_mean=False):
    """A count where the rate is one, as these samples are small."""
    if is_a_mean and rate["n"]:
        return f"{rate['value']:.2f}"
    return f"{rate['count']} of {rate['n']}"


def cite_table(folder, model, size):
    calls, questions = folder / "calls", folder / "calls.jsonl"
    calls.mkdir(exist_ok=True)
    by_length = sorted(TRANSCRIPTS.iterdir(), key=lambda p: (len(p.read_bytes().split()), p.name))
    for path in by_length[:SHORTEST_CALLS]:
        shutil.copyfile(path, calls / path.name)
    lastro("questions", calls, "-o", questions, "--per-document", 5, "--limit", size)
    on_calls = (questions, "--sources", calls, "--max-tokens", 160)
    prompts = ("--prompt", "claim-first", "--prompt", "claim-first-few-shot")
    cite = run(folder, "cite", model, "cite", *on_calls, *prompts)
    withhold = run(folder, "withhold", model, "withhold", *on_calls)

    systems = cite["systems"].values()
    forms = [[*(rate["count"] for rate in own["forms"].values()), own["errors"]] for own in systems]
    rows = [
        ["Replies in JSON, prose, broken, cut off", *(str(own)[1:-1] for own in forms), ""],
        *(
            [name, *(counted(at(own, path), path == "claim_f1") for own in systems), papers]
            for name, (path, papers) in CITE_ROWS.items()
        ),
        ["Hallucination, with the answer removed", counted(withhold["hallucination"]), "", "0.483"],
        ["Abstention, with it present", counted(withhold["over_abstention"]), "", ""],
    ]
    title = f"{cite['rows']} questions on the shortest calls"
    return table([title, "Zero-shot", "Few-shot", "Zhao et al., GPT-4.1"], rows)


def distract_table(folder, model, size):
    data = SHARED / "data/en"
    sets = {
        "triviaqa": (data / "triviaqa/questions.jsonl", "--sample", size),
        "truthfulqa": (data / "truthfulqa/mc_task.jsonl", "--sample", min(size, TRUTHFUL)),
    }
    trivia, truthful = (run(folder, name, model, "distract", *own) for name, own in sets.items())
    rows = []
    for name, own in trivia["conditions"].items():
        tests = own.get("paper_mcnemar", {})
        cells = []
        for path in DISTRACT_COLUMNS.values():
            p = tests.get(path.rpartition(".")[2], {}).get("p")
            mark = "**" if p is not None and p < 0.05 else ""
            cells.append(f"{mark}{at(own, path)['value']:.2f}{mark}")
        right = truthful["conditions"][name]["content_accuracy"]
        rows.append([f"`{name}`", own["graded"], *cells, counted(right)])
    for name, known in MARWAH.items():
        rows.append([name, "", *(known.get(column, "") for column in DISTRACT_COLUMNS), ""])
    return table(["Condition", "TriviaQA: n", *DISTRACT_COLUMNS, "TruthfulQA: correct"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the four runs and their cache go")
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--only", choices=["cite", "distract"], help="one of the two tables")
    parser.add_argument("--limit", type=int, help="this many questions, for a trial")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.environ["OMP_NUM_THREADS"] = "1"  # Sums in another order could change a greedy choice.
    halves = {"cite": (cite_table, ON_CALLS), "distract": (distract_table, TRIVIA)}
    for name, (make, size) in halves.items():
        if arguments.only in (None, name):
            print(make(arguments.folder, arguments.model, arguments.limit or size), end="\n\n")
    print(f"CPU seconds: {sum(os.times()[:4]):.0f}", file=sys.stderr)


if __name__ == "__main__":
    main()
