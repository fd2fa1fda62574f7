"""Labelled answers and claims, in two halves that share no source: `tuning` and `unseen`."""

import hashlib
import json
import random
from pathlib import Path

from benchmarks import answers, theses
from benchmarks.shared import half, rows

SEED = 0
HALVES = ("tuning", "unseen")


def meaning(side, each):
    return _whole(rows("cases/meaning.jsonl"), side)


def pairs(side, each):
    """Written before any tuning, and never read for it: all of them are unseen."""
    lines = Path(__file__).with_name("pairs.jsonl").read_text("utf-8").splitlines()
    return [
        {**pair, "id": f"{pair['id']}-{truth}", "answer": pair[truth], "label": label}
        for pair in map(json.loads, lines if side == "unseen" else ())
        for truth, label in (("true", "supported"), ("false", "unsupported"))
    ]


def summedits(side, each):
    summaries = rows("data/en/summedits/summaries.jsonl")
    return _whole([own for own in summaries if own["domain"] == "ectsum"], side)


def findver(side, each):
    return _whole(rows(answers.SETS["findver"][0]), side)


def chat(side, each):
    return _true_ones("chat", side)


def financebench(side, each):
    return _true_ones("financebench", side)


def ragtruth(side, each):
    return _balanced(rows("data/en/ragtruth/sentences.jsonl"), side, each)


def wice(side, each):
    return _balanced(rows("data/en/wice/claims.jsonl"), side, each)


def assin2(side, each):
    """The dev set."""
    cases = [
        {
            "id": pair["id"],
            "claim": pair["hypothesis"],
            "context": pair["premise"],
            "label": "supported" if pair["label"] == "Entailment" else "unsupported",
        }
        for pair in rows("data/pt/assin2/dev.jsonl")
    ]
    return _balanced(cases, side, each)


def legal_theses(side, each):
    return theses.cases(theses.HALVES[HALVES.index(side)])[: 2 * each]


def _whole(cases, side):
    return [case for case in cases if half(case.get("source") or str(case["context"])) == side]


def _true_ones(name, side):
    return list(filter(answers.is_true, _whole(rows(answers.SETS[name][0]), side)))


def _balanced(cases, side, each):
    """Up to `each` true claims and as many false ones. A larger sample holds a smaller one."""
    own = [
        c for c in cases if HALVES[hashlib.sha256(c["context"].encode()).digest()[0] % 2] == side
    ]
    random.Random(SEED).shuffle(own)
    by_label = ([c for c in own if answers.is_true(c) == truth] for truth in (True, False))
    return [case for group in by_label for case in group[:each]]
