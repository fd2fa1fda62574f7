"""How often `look_up` gives the text that a true statement cites, once its citation is removed.

    python -m benchmarks.look_up [INDEX] [--misses]

Errors are read on the `tuning` half, which is all that `--misses` lists.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import lastro
from benchmarks.citations import build_library
from benchmarks.shared import half, rows, share
from lastro.corpus.index import Index
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import CourtStatement, Provision
from lastro.facts.references.types import Path as Part
from lastro.law.subjects import subject_terms, without_references
from lastro.service.look_up import LookUp

KEYWORDS = 4
# These apply the law to a case, and seldom restate it.
ANSWERS = "models' answers"


def statements():
    """Each as (set, half, sentence, its citation). All are model-labelled."""
    for case in rows("cases/holdings.jsonl"):
        if case["label"] == "supported":
            yield "holdings", half(case["id"][:-2]), case["answer"], case["answer"]
    for line in (Path(__file__).parent / "holdings.jsonl").read_text("utf-8").splitlines():
        text = json.loads(line)["true"]
        yield "ours", half(text), text, text
    for case in rows("cases/citations.jsonl"):
        if case["label"] == "right":
            yield ANSWERS, half(case["answer"]), case["answer"][:1000], case["cited"]


def meant(library, citation):
    """The labels of the texts that are cited, each with its court or statute."""
    labels = {}
    for fact in lastro.extract_facts(citation, language="pt"):
        if isinstance(fact, Provision) and fact.article and fact.statute:
            name, within = spell_provision(fact.statute, fact.article, Part()), fact.statute.label
        elif isinstance(fact, CourtStatement):
            name, within = fact.value, None
        else:
            continue
        for entry in library.find(name)["entries"]:
            labels[entry["reference"]] = within or entry["reference"].partition("/")[2] or "STF"
    return labels


def measure(library):
    started = time.process_time()
    library.find("prescrição")
    print(f"first search, which reads the index: {time.process_time() - started:.1f} s")
    counts, seconds, chance = defaultdict(Counter), [], random.Random(0)
    for name, side, text, citation in statements():
        labels, query = meant(library, citation), without_references(text)
        counts[name, "cited text found by its number", side].update(all=1, five=bool(labels))
        if not labels:
            continue
        words = [word for word in query.split() if subject_terms(word)]
        searches = {"sentence": (query, None)}
        if name != ANSWERS:
            keywords = " ".join(chance.sample(words, min(KEYWORDS, len(words))))
            searches[f"{KEYWORDS} of its words, at random"] = (keywords, None)
        if name != ANSWERS and len(scopes := set(labels.values())) == 1:
            searches["sentence, within its court or statute"] = (query, *scopes)
        for how, search in searches.items():
            started = time.process_time()
            entries = library.find(*search)["entries"]
            seconds.append(time.process_time() - started)
            found = [own["reference"] for own in entries if own["found_by"] == "subject"]
            is_listed, is_first = (bool(labels.keys() & own) for own in (found, found[:1]))
            counts[name, how, side].update(all=1, five=is_listed, first=is_first)
            if "--misses" in sys.argv and (side, how, is_listed) == ("tuning", "sentence", False):
                print(f"{text}\n  meant {', '.join(labels)}; found {'; '.join(found)}")
    for (name, how, side), own in sorted(counts.items()):
        first = f"first {share(own['first'], own['all'])}" if "first" in own else ""
        print(f"{name:16} {how:38} {side:7} {share(own['five'], own['all']):16} {first}")
    median, longest = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"later searches: median {median:.0f} ms, longest {longest:.0f} ms of processor time")


def main():
    named = [argument for argument in sys.argv[1:] if not argument.startswith("--")]
    with tempfile.TemporaryDirectory() as folder:
        path = named[0] if named else build_library(Path(folder) / "library.db")
        measure(LookUp(Index(path), "pt"))


if __name__ == "__main__":
    main()
