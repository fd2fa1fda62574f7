"""Legal theses in Portuguese, paraphrased or subtly falsified, against the real records.

A model wrote and labelled `theses.jsonl` before any threshold was chosen, so a figure on it is no
human validation. Each record has one faithful thesis and one falsified one. The file holds no
court's text: `cases` fetches it from the shared data.

    python -m benchmarks.theses [JUDGE]
"""

import csv
import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from benchmarks.cases import by_lastro
from benchmarks.shared import SHARED, rows, share

HALVES = ("tune", "report")

# The columns that hold a record's id and its text.
_COLUMNS = {
    "sumulas-temas/stj-sumulas.jsonl": ("id", "enunciado"),
    "sumulas-temas/stf-sumulas-vinculantes.jsonl": ("id", "enunciado"),
    "sumulas-temas/stf-temas.jsonl": ("id", "tese"),
    "sumulas-temas/stj-temas.jsonl": ("id", "teseFirmada"),
    "sumulas-temas/carf-sumulas.csv": ("Sumula", "Enunciado"),
    "stj-scon/acordaos.jsonl": ("id", "ementa"),
    "carf-2014/acordaos.jsonl": ("numero_decisao", "ementa"),
}


@cache
def _texts(file):
    key, text = _COLUMNS[file]
    if file.endswith(".csv"):
        with (SHARED / "data/pt" / file).open(encoding="utf-8", newline="") as lines:
            return {record[key]: record[text] for record in csv.DictReader(lines)}
    return {record[key]: record.get(text) for record in rows(f"data/pt/{file}")}


def cases(half=None):
    """Rows for `check`, labelled like the acceptance cases, with the kind of change in `how`.

    Records go to the two halves in turn, so a record's two theses are never apart.
    """
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    theses = [json.loads(line) for line in lines]
    records = list(dict.fromkeys((t["file"], t["record"]) for t in theses))
    return [
        {
            "id": f"thesis-{number}",
            "claim": t["thesis"],
            "context": _texts(t["file"])[t["record"]],
            "language": "pt",
            "expect": "supported" if t["label"] == "faithful" else "unsupported",
            "expect_kind": [],
            "needs": "meaning",
            "how": t["kind"],
        }
        for number, t in enumerate(theses, 1)
        if half in (None, HALVES[records.index((t["file"], t["record"])) % 2])
    ]


def main():
    options = {"judge": sys.argv[1]} if sys.argv[1:] else {}
    for half in HALVES:
        chosen = cases(half)
        verdicts = [verdict for verdict, _ in by_lastro(chosen, **options)]
        print(f"{half} half (model-labelled)")
        for how in sorted({case["how"] for case in chosen}):
            given = Counter(
                v for v, case in zip(verdicts, chosen, strict=True) if case["how"] == how
            )
            shares = (f"{v} {share(count, given.total())}" for v, count in sorted(given.items()))
            print(f"  {how:18}", ", ".join(shares))


if __name__ == "__main__":
    main()
