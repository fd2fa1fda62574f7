"""Labelled claims for the judge, in two halves that share no source: one to tune, one to report."""

import hashlib
import random

from benchmarks import theses
from benchmarks.shared import rows

SEED = 0


def ragtruth(half, each):
    return _balanced(_public("data/en/ragtruth/sentences.jsonl"), half, each)


def wice(half, each):
    return _balanced(_public("data/en/wice/claims.jsonl"), half, each)


def assin2(half, each):
    """The dev set."""
    cases = [
        _case(pair["id"], pair["hypothesis"], pair["premise"], pair["label"] == "Entailment")
        for pair in rows("data/pt/assin2/dev.jsonl")
    ]
    return _balanced(cases, half, each)


def legal_theses(half, each):
    return theses.cases(half)[: 2 * each]


def _public(path):
    return [_case(r["id"], r["claim"], r["context"], r["label"] == "supported") for r in rows(path)]


def _case(id, claim, context, true):
    expect = "supported" if true else "unsupported"
    return {"id": id, "claim": claim, "context": context, "expect": expect}


def _balanced(cases, half, each):
    """Up to `each` true claims and as many false ones. A larger sample holds a smaller one."""
    own = [case for case in cases if _half(case["context"]) == half]
    random.Random(SEED).shuffle(own)
    by_label = ([c for c in own if c["expect"] == label] for label in ("supported", "unsupported"))
    return [case for group in by_label for case in group[:each]]


def _half(source):
    return theses.HALVES[hashlib.sha256(source.encode()).digest()[0] % 2]
