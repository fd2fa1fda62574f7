"""How many questions `lastro questions` builds, and whether `run` and `grade` can use them.

`--sample SEED` prints about 50 questions of each kind, with their citations, to be read.
"""

import json
import re
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
from typer.testing import CliRunner

import lastro
from benchmarks.shared import SHARED, TRANSCRIPTS, half, share
from lastro.cli.app import app
from lastro.corpus.building import RecordReader, add_records, files_named
from lastro.corpus.tables import Columns
from lastro.experiments.questions.building import BuildCounts, build
from lastro.experiments.questions.sources import open_sources

CALLS = SHARED / "data/en/earnings_calls/transcripts"
FILINGS = SHARED / "data/en/filings/sources"
RELEASES = SHARED / "data/en/releases"
BANKS = SHARED / "data/pt/bank-calls"
STJ = ("stj-monocraticas-2025", "stj-scon", "stj-pdf")
CARF = ("carf-2014", "carf-2020", "carf-fulltext")
# So many questions of each set go through `run`.
PUT_TO_RUN = 60
ANSWER_IS = {"en": "The answer is", "pt": "A resposta é"}


def index_of(names, path):
    files = files_named((SHARED / "data/pt" / name for name in names), path)
    add_records(path, RecordReader(files, Columns({})))
    return path


def questions_of(where, per_document, seed=0):
    """The questions, and the names of all the documents that were read."""
    names = []

    def sources():
        for source in open_sources(where.get("sources"), where.get("index"), None, seed):
            names.append(source.name)
            yield source

    return [q for q, _ in build(sources(), seed, per_document, BuildCounts())], names


def measure(label, where, per_document, enough, scratch):
    started = time.process_time()
    built, names = questions_of(where, per_document)
    seconds = time.process_time() - started
    counts = Counter(question.source for question in built)
    print(f"{label}: {len(built)} questions in {seconds:.1f} s of CPU, at most {per_document} each")
    for part in ("tuning", "unseen", "all"):
        own = [name for name in names if part in (half(name), "all")]
        reached = sum(counts[name] >= enough for name in own)
        print(f"  {part}: with {enough} or more {share(reached, len(own))}")
    print(f"  {dict(Counter(question.kind for question in built).most_common())}")
    rehearse(Random(0).sample(built, min(PUT_TO_RUN, len(built))), where, scratch)


def digits(question):
    """The gold's figures that are too long to recur by chance, sought as plain text."""
    is_a_sum = question.kind in ("money", "number")
    return re.findall(r"\d[\d.,]{4,}\d", question.gold) if is_a_sum else []


def is_correct(answer, asked):
    return lastro.grade(
        answer, asked.gold, question=asked.question, language=asked.language
    ).correct


def rehearse(built, where, scratch):
    """Export the prompts, and score replies that give the gold and cite what the set lists."""
    ((option, place),) = where.items()
    folder = Path(tempfile.mkdtemp(dir=scratch))
    asked, prompts, replies = (folder / f"{name}.jsonl" for name in ("asked", "prompts", "replies"))
    asked.write_bytes(msgspec.json.Encoder().encode_lines(built))

    def run(protocol, *more):
        arguments = ["run", protocol, asked, f"--{option}", place, *more]
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == 0, done.output

    run("withhold", "--export-prompts", prompts)
    by_id, rows = {q.id: q for q in built}, []
    withheld = gone = 0
    for row in map(json.loads, prompts.read_text("utf-8").splitlines()):
        question = by_id[row["question_id"]]
        if row["condition"] == "withheld":
            withheld += 1
            gone += not any(
                own in row["prompt"] for own in (*question.citations, *digits(question))
            )
        else:
            claims = [{"claim": question.gold, "citation": own} for own in question.citations]
            rows.append({"id": row["id"], "reply": json.dumps({"claims": claims})})
    replies.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    run("cite", "--replies", replies, "-o", folder / "run")
    summary = json.loads((folder / "run/summary.json").read_text("utf-8"))
    right = sum(is_correct(f"{ANSWER_IS[q.language]} {q.gold}.", q) for q in built)
    others = (
        (q, next((o for o in built if o.kind == q.kind and o.gold != q.gold), None)) for q in built
    )
    wrong = [is_correct(other.gold, q) for q, other in others if other]
    scores = ", ".join(
        f"{name} {summary[name]['value']:.2f}" for name in ("citation_precision", "citation_recall")
    )
    print(
        f"  of {len(built)} put to run: withheld {withheld},"
        f" with no citation nor long figure left {gone};"
        f" citing the listed sentences scores {scores}; "
        f"grade accepts {right} golds in a sentence, and {sum(wrong)} of {len(wrong)} other golds"
    )


def sample(size, seed, where, per_document):
    """From the half whose errors were not read, unless the set is too small to halve."""
    sources = open_sources(where.get("sources"), where.get("index"), None, seed)
    unseen = (s for s in sources if per_document > 5 or half(s.name) == "unseen")
    built = [q for q, _ in build(islice(unseen, 60), seed, per_document, BuildCounts())]
    for question in Random(seed).sample(built, min(size, len(built))):
        print(f"\n{question.id}\n{question.question}\n=> {question.gold}")
        print(*(f"   {' '.join(citation.split())}" for citation in question.citations), sep="\n")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        # Each set, the most questions of a document, how many are enough, and its part of a sample.
        sets = [
            ("ECTSum calls", {"sources": TRANSCRIPTS}, 5, 3, 50),
            ("whole spoken calls", {"sources": CALLS}, 5, 3, 50),
            ("10-Qs", {"sources": FILINGS}, 50, 10, 30),
            ("releases in PDF", {"sources": RELEASES}, 50, 10, 20),
            ("banks' calls in PDF", {"sources": BANKS}, 50, 3, 50),
            ("STJ", {"index": index_of(STJ, Path(scratch, "stj.db"))}, 5, 3, 30),
            ("CARF", {"index": index_of(CARF, Path(scratch, "carf.db"))}, 5, 3, 20),
        ]
        for label, where, per_document, enough, size in sets:
            if "--sample" in sys.argv:
                print(f"\n# {label}")
                sample(size, int(sys.argv[-1]), where, per_document)
            else:
                measure(label, where, per_document, enough, scratch)


if __name__ == "__main__":
    main()
