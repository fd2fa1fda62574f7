"""Citations in models' answers, and statements of holdings, against statutes and catalogues.

    python -m benchmarks.citations [--judge] [--models] [--misses]

Errors are read on the `tuning` half, which is all that `--misses` lists.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import lastro
from benchmarks.decisions import build_index
from benchmarks.shared import SHARED, half, rows, share
from lastro.corpus.building import RecordReader
from lastro.corpus.statutes import read_article
from lastro.corpus.tables import Columns
from lastro.text.terms import terms

DATA = SHARED / "data/pt"
_DECISIONS = ("carf-*", "stj-*", "sumulas-temas")
PASSED = ("supported", "matched")


def build_library(path):
    files = [*sorted((DATA / "catalogues").iterdir()), DATA / "statutes/articles.jsonl"]
    return build_index(path, files)


def result_at(checker, case):
    """The result of the one citation that a case labels, if it has one."""
    start, end = case["reference"]
    results = checker.check_many([{"answer": case["answer"]}])
    placed = ((r, r.position.reference) for r in results if r.is_of_a_brief)
    return next((r for r, (first, last) in placed if first < end and start < last), None)


def tell(counts):
    for name, own in sorted(counts.items()):
        total, passed = own.total(), sum(own[verdict] for verdict in PASSED)
        print(
            f"  {' '.join(name):34} with a result {share(total - own[None], total):17}"
            f" passed {share(passed, total):17} accused {share(own['unsupported'], total):16}"
            f" supported {own['supported']}"
        )


def miss(label, text, results):
    if "--misses" in sys.argv:
        print(f"{label}: {text[:500]}", *(f"  {r.source}: {r!r}"[:1100] for r in results), sep="\n")


def citations(checker):
    counts, meant = defaultdict(Counter), Counter()
    for case in rows("cases/citations.jsonl"):
        result, side = result_at(checker, case), half(case["answer"])
        verdict = result and result.verdict
        counts[side, case["id"].partition("-")[0], case["label"]][verdict] += 1
        if side == "tuning" and (verdict in PASSED) != (case["label"] == "right"):
            miss(case["label"], case["cited"], [result] if result else [])
        if case["label"] == "unrelated" and case.get("meant") and result:
            meant[side, case["id"].partition("-")[0], _suggests(result, case["meant"])] += 1
    tell(counts)
    for side, kind in sorted({key[:2] for key in meant}):
        found, missed = meant[side, kind, True], meant[side, kind, False]
        print(f"  {side} {kind}: what was meant is suggested {share(found, found + missed)}")


def _suggests(result, meant):
    def numbers(text):
        return {getattr(own, "article", None) or own.key for own in lastro.extract_facts(text)}

    named = (own for finding in result.findings for own in finding.suggestions)
    return any(numbers(own) & numbers(meant) for own in named)


def _holdings():
    """Each as (half, set, label, how, answer). Ours are pairs that a model wrote and labelled."""
    for case in rows("cases/holdings.jsonl"):
        yield half(case["id"][:-2]), "cases", case["label"], case["how"], case["answer"]
    for line in (Path(__file__).parent / "holdings.jsonl").read_text("utf-8").splitlines():
        pair = json.loads(line)
        yield half(pair["true"]), "ours", "supported", "true", pair["true"]
        yield half(pair["true"]), "ours", "unsupported", pair["how"], pair["false"]


def holdings(checker):
    counts = defaultdict(Counter)
    for side, name, label, how, text in _holdings():
        answer = checker.check_answer(text)
        counts[side, name, label][answer.verdict] += 1
        is_right = answer.verdict in (PASSED if label == "supported" else ["unsupported"])
        if side == "tuning" and not is_right:
            miss(how, "", answer.claims)
    tell(counts)


def law_cases(index):
    """Fictional claims about real texts, with the judge where a case needs one. All were read."""
    checkers = {own: lastro.Checker(index=index, judge=own) for own in ("none", "local")}
    counts = Counter()
    for case in rows("cases/law.jsonl"):
        row = {
            name: case[name]
            for name in ("claim", "answer", "source", "citation", "context")
            if name in case
        }
        (answer,) = checkers["local" if case.get("needs") else "none"].check_answers([row])
        is_right = case["expect"] == ("supported" if answer.passed else answer.verdict)
        counts["right" if is_right else f"{case['expect']} but {answer.verdict}"] += 1
        if not is_right:
            miss(case["id"], "", answer.claims)
    print("law cases:", dict(counts))


def true_citations(checker):
    """The STJ's own theses and the examiners' answers. Some cite what was withdrawn later."""
    counts = defaultdict(Counter)
    for file in ("teses/teses.jsonl", "exam-answers/examiners.jsonl"):
        for row in rows(f"data/pt/{file}"):
            text = row.get("text") or row["answer"]
            for result in checker.check_many([{"answer": text}]):
                faults = {fault.kind for fault in result.faults} - {"not_in_force"}
                is_dated = result.faults and not faults
                if result.is_of_a_brief and not is_dated:
                    counts[half(text), file.partition("/")[0]][result.verdict] += 1
                if faults and half(text) == "tuning":
                    miss(file, "", [result])
    tell(counts)


def by_model(checker):
    """The faults in each model's answers, as a table for the docs. There are no labels."""
    answers, counts = rows("data/pt/exam-answers/models.jsonl"), defaultdict(Counter)
    for row in answers:
        results = [r for r in checker.check_many([{"answer": row["answer"]}]) if r.is_of_a_brief]
        counts[row["model"]].update(r.verdict for r in results)
        counts[row["model"]].update(r.faults[0].kind for r in results if r.faults)
        counts[row["model"]].update(answers=1, citations=len(results))
        for result in results:
            if result.faults and half(row["answer"]) == "tuning":
                miss(row["model"], "", [result])
    kinds = ("nonexistent", "unrelated", "not_in_force")
    for model, own in sorted(counts.items(), key=lambda item: -item[1]["citations"]):
        others = own["unsupported"] - sum(own[kind] for kind in kinds)
        rate = f"{own['unsupported'] / max(own['citations'], 1):.1%}"
        cells = (own["answers"], own["citations"], rate, *(own[kind] for kind in kinds), others)
        print("|", model, "|", " | ".join(map(str, cells)), "|")


def speed(library):
    """Processor time of the whole command on a long answer, against the demo's brief."""
    example = Path(lastro.__file__).parent / "examples/brief"
    small = build_index(library.with_name("demo.db"), sorted((example / "acordaos").iterdir()))
    checker = lastro.Checker(index=library, judge="none")
    answers = (row["answer"] for row in rows("data/pt/exam-answers/models.jsonl"))
    long = (own for own in answers if len(own) > 9000)
    chosen = next(own for own in long if 45 <= len(checker.check_answer(own).claims) <= 55)
    library.with_name("answer.md").write_text(chosen, "utf-8")
    pairs = ((example / "peticao.md", small), (library.with_name("answer.md"), library))
    demo, real = (min(_seconds(*pair) for _ in range(5)) for pair in pairs)
    count = len(checker.check_answer(chosen).claims)
    print(f"  {count} citations: {real:.2f} s; the demo's brief: {demo:.2f} s; {real / demo:.2f}x")


def _seconds(brief, index):
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "lastro", "check", brief, "--index", index, "--judge", "none"]
    subprocess.run(command, check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def planalto_pages():
    """How many of the table's articles each page gives, and how many with the same opening."""
    table = defaultdict(dict)
    for row in rows("data/pt/statutes/articles.jsonl"):
        article = read_article(row["norma"], row["artigo"], row["texto"])
        table[article.key][article.number] = article
    for path in sorted((DATA / "statutes/planalto").iterdir()):
        found = {(own.key, own.number): own for own in RecordReader([path], Columns({}))}
        wanted = [own for key in {key for key, _ in found} for own in table[key].values()]
        pairs = [(own, found[at]) for own in wanted if (at := (own.key, own.number)) in found]
        alike = sum(terms(one.text)[2:6] == terms(other.text)[2:6] for one, other in pairs)
        print(f"  {path.name:24} found {share(len(pairs), len(wanted))}, alike {alike}")
        miss(path.name, " ".join(a.number for a in wanted if (a.key, a.number) not in found), [])


def main():
    planalto_pages()
    with tempfile.TemporaryDirectory() as folder:
        checker = lastro.Checker(index=build_library(Path(folder) / "library.db"), judge="none")
        for measure in (citations, holdings, true_citations):
            print(measure.__name__)
            measure(checker)
        speed(Path(folder) / "library.db")
        if "--models" in sys.argv:
            by_model(checker)
        if "--judge" in sys.argv:
            print("holdings, with the local judge")
            holdings(lastro.Checker(index=Path(folder) / "library.db", judge="local"))
            tables = (own for name in _DECISIONS for own in sorted(DATA.glob(f"{name}/*")))
            law_cases(build_index(Path(folder) / "library.db", list(tables)))


if __name__ == "__main__":
    main()
