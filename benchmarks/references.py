"""Score the reading of legal references against two sets labelled by people.

python -m benchmarks.references [--misses]
"""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.shared import SHARED, rows
from lastro.facts.extract import read_facts
from lastro.facts.references.types import Case, Provision, Reference, Sumula
from lastro.facts.scan import Scan
from lastro.text.folding import Folded

LABELS = ("JURISPRUDENCIA", "LEGISLACAO")
Span = tuple[int, int, str]
Precedent = tuple[str, str]

_NUMBER = r"\.?\s*(?:n[.º°o]*\s*)?(\d[\d.]*)"
_BASELINE_CASE = re.compile(
    rf"\b(A?REsp|Ag|MC|RE|ADI|HC|MS|Rcl|S[úu]m(?:ula)?|Ac[óo]rd[ãa]o)s?{_NUMBER}"
    r"|\d+-\d\d\.\d{4}\.\d\.\d\d\.\d{4}",
    re.IGNORECASE,
)
_BASELINE_LAW = re.compile(rf"\b(?:art|artigo|lei|complementar|decreto)s?{_NUMBER}", re.IGNORECASE)


def references(text: str) -> list[Reference]:
    return [fact for fact in read_facts(Scan(Folded(text), "pt")) if isinstance(fact, Reference)]


def lastro_spans(text: str) -> list[Span]:
    return [(r.start, r.end, LABELS[isinstance(r, Provision)]) for r in references(text)]


def baseline_spans(text: str) -> list[Span]:
    patterns = zip((_BASELINE_CASE, _BASELINE_LAW), LABELS, strict=True)
    return [(*found.span(), label) for p, label in patterns for found in p.finditer(text)]


def lastro_precedents(text: str) -> set[Precedent]:
    found = references(text)
    cases = [(r.key.partition(":")) for r in found if isinstance(r, Case)]
    sumulas = {("sum", str(r.number)) for r in found if isinstance(r, Sumula)}
    return sumulas | {(series, number) for series, _, number in cases}


def baseline_precedents(text: str) -> set[Precedent]:
    return {
        (re.sub("^s[úu]m.*", "sum", name.lower()), number.replace(".", "").lstrip("0"))
        for name, number in _BASELINE_CASE.findall(text)
    }


def overlaps(span: Span, others: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end, _ in others)


def score_spans(path: Path, read: Callable[[str], list[Span]], errors: bool) -> Iterator[str]:
    """A span is right if it overlaps one with its label. Recall is over spans with a digit."""
    documents = [(record, read(record["text"])) for record in rows(path)]
    for label in LABELS:
        right: list[bool] = []
        recalled: list[bool] = []
        for record, spans in documents:
            text = record["text"]
            found = [span for span in spans if span[2] == label]
            gold = [(s["start"], s["end"], label) for s in record["spans"] if s["label"] == label]
            numbered = [span for span in gold if re.search(r"\d", text[span[0] : span[1]])]
            for name, mine, theirs, marks in (
                ("extra", found, gold, right),
                ("missed", numbered, found, recalled),
            ):
                for span in mine:
                    marks.append(overlaps(span, theirs))
                    if errors and not marks[-1]:
                        print(f"  {name} {label}: {text[span[0] : span[1]]!r}")
        precision, recall = sum(right) / len(right), sum(recalled) / len(recalled)
        f1 = 2 * precision * recall / (precision + recall)
        yield f"{label:15} P {precision:.3f}  R {recall:.3f}  F1 {f1:.3f}  (n = {len(recalled)})"


def score_precedents(path: Path, read: Callable[[str], set[Precedent]], errors: bool) -> str:
    found = total = 0
    for record in rows(path):
        gold = {(cited["classe"], cited["numero"]) for cited in record["citations"]}
        missed = gold - read(record["text"])
        found, total = found + len(gold) - len(missed), total + len(gold)
        if errors and missed:
            print(f"  missed in {record['id']}: {sorted(missed)}")
    return f"recall {found / total:.3f}  ({found} of {total})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--misses", action="store_true", help="list the errors, except on dev")
    arguments = parser.parse_args()
    readers = (
        ("lastro", lastro_spans, lastro_precedents),
        ("regex", baseline_spans, baseline_precedents),
    )
    for name, spans, precedents in readers:
        errors = arguments.misses and name == "lastro"
        for split in ("train", "dev"):
            path = SHARED / "data/pt" / "lener-br" / f"{split}.jsonl"
            for line in score_spans(path, spans, errors and split == "train"):
                print(f"{name:7} LeNER-Br {split:6} {line}")
        path = SHARED / "data/pt" / "stj-cited-precedents" / "decisions.jsonl"
        print(f"{name:7} stj-cited-precedents  {score_precedents(path, precedents, errors)}")


if __name__ == "__main__":
    main()
