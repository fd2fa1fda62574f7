"""How many questions `lastro questions` builds, and whether `check` finds their citations.

`--sample SEED` prints 50 questions in each language, with their citations, to be read.
"""

import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import lastro
from benchmarks.shared import SHARED, TRANSCRIPTS, share
from lastro.corpus.building import add_records, files_named, records_in
from lastro.corpus.tables import Columns
from lastro.experiments.questions.building import Tally, build
from lastro.experiments.questions.sources import open_sources

CALLS = SHARED / "data/en/earnings_calls/transcripts"
STJ = ("stj-monocraticas-2025", "stj-scon", "stj-pdf")
CARF = ("carf-2014", "carf-2020", "carf-fulltext")


def index_of(names, path):
    files = files_named((SHARED / "data/pt" / name for name in names), path)
    add_records(path, records_in(files, Columns({})))
    return path


def measure(label, sources=None, index=None):
    tally, started = Tally(), time.process_time()
    built = [q for q, _ in build(open_sources(sources, index, None, 0), 0, 5, tally)]
    seconds = time.process_time() - started
    counts = Counter(question.source for question in built).values()
    rows = [
        {"claim": q.gold, "citation": citation, "source": q.source, "language": q.language}
        for q in built
        for citation in q.citations
    ]
    checked = lastro.check_many(rows, sources=sources, index=index)
    found = sum(result.relations.citation_source == "holds" for result in checked)
    print(
        f"{label}: {len(built)} questions in {seconds:.1f} s of CPU;"
        f" documents with one {share(len(counts), tally.documents)},"
        f" with three {share(sum(n >= 3 for n in counts), tally.documents)};"
        f" citations that check accepts {share(found, len(rows))}"
    )
    print(f"  {dict(Counter(q.kind for q in built))}; dropped {dict(tally.dropped)}")


def sample(size, seed, sources=None, index=None):
    """One question from each of the first documents that the seed draws."""
    for question, _ in islice(
        build(open_sources(sources, index, None, seed), seed, 1, Tally()), size
    ):
        print(f"\n{question.id}\n{question.question}\n=> {question.gold}")
        print(*(f"   {' '.join(citation.split())}" for citation in question.citations), sep="\n")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        # Each set, and its part of the 50 in its language.
        sets = [
            ("ECTSum", 35, {"sources": TRANSCRIPTS}),
            ("whole calls", 15, {"sources": CALLS}),
            ("STJ", 35, {"index": index_of(STJ, Path(scratch, "stj.db"))}),
            ("CARF", 15, {"index": index_of(CARF, Path(scratch, "carf.db"))}),
        ]
        for label, size, where in sets:
            if "--sample" in sys.argv:
                sample(size, int(sys.argv[-1]), **where)
            else:
                measure(label, **where)


if __name__ == "__main__":
    main()
