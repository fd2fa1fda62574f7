"""Binding on claims that are not the acceptance cases, false alarms and false passes apart.

Each set has two halves. Rules are tuned on `tuning`, and `--misses` shows only that one.
"""

import itertools
import random
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

import lastro
from benchmarks.bullets import has_every_number
from benchmarks.shared import SHARED, TRANSCRIPTS, half, rows, share
from lastro.text.sentences import sentence_spans

FAULTS = ("wrong_subject", "wrong_period", "wrong_direction")
_QUANTITIES = ("money", "percent")
_OPPOSITES = {"up": "down", "increased": "decreased", "rose": "fell", "grew": "declined"}
_OPPOSITES |= {after: before for before, after in _OPPOSITES.items()}
_OPPOSITES |= {"increase": "decrease", "decrease": "increase"}
_SYNONYMS = {"revenue": "sales", "increased": "rose", "compared to": "versus"}


def written():
    """Claims in free wording about fictional sources, in both languages."""
    text = Path(__file__).with_name("binding_claims.toml").read_text(encoding="utf-8")
    for source in tomllib.loads(text)["sources"]:
        for kind in ("true", *FAULTS):
            for claim in source[kind]:
                yield source["half"], kind, {"claim": claim, "context": source["text"]}


def figures(text):
    return [fact for fact in lastro.extract_facts(text) if fact.kind in _QUANTITIES]


def swapped_bullets():
    """A real bullet with one figure, given the next figure of that size in its call instead."""
    for bullet in rows("data/en/ectsum/bullets.jsonl"):
        own = figures(bullet["claim"])
        if len(own) != 1 or not has_every_number(bullet):
            continue
        text = (TRANSCRIPTS.parent / bullet["transcript"]).read_text(encoding="utf-8")
        alike = [
            fact
            for fact in figures(text)
            if fact.unit == own[0].unit and own[0].amount / 10 < fact.amount < own[0].amount * 10
        ]
        at = next((n for n, fact in enumerate(alike) if fact.value == own[0].value), len(alike))
        other = next((f for f in alike[at:] if abs(f.amount / own[0].amount - 1) > 0.05), None)
        if other:
            claim = bullet["claim"].replace(own[0].text, other.text)
            yield half(bullet["transcript"]), "false", {"claim": claim, "context": text}


def sentences_of_calls(every):
    for folder in (TRANSCRIPTS, SHARED / "data/en/earnings_calls/transcripts"):
        for path in sorted(folder.iterdir())[::every]:
            text = path.read_text(encoding="utf-8")
            for start, end in sentence_spans(text):
                if end - start < 260 and re.search(r"[$%]", text[start:end]):
                    yield half(path.name), text[start:end], text


def changed_sentences():
    """Real sentences: reworded, with a direction turned, or with two figures swapped."""
    for side, sentence, text in sentences_of_calls(every=5):
        row = {"citation": sentence, "context": text}
        reworded = sentence
        for old, new in _SYNONYMS.items():
            reworded = re.sub(rf"\b{old}\b", new, reworded)
        if reworded != sentence:
            yield side, "true", {**row, "claim": reworded}
        if found := re.search(rf"\b({'|'.join(_OPPOSITES)})(?= (?:by |of )?\$?\d)", sentence):
            claim = sentence[: found.start()] + _OPPOSITES[found[1]] + sentence[found.end() :]
            yield side, "wrong_direction", {**row, "claim": claim}
        own = figures(sentence)
        for one, other in itertools.pairwise(own):
            between = sentence[one.end : other.start]
            if one.unit == other.unit and one.value != other.value and len(between) > 12:
                claim = (
                    f"{sentence[: one.start]}{other.text}{between}{one.text}{sentence[other.end :]}"
                )
                yield side, "false", {**row, "claim": claim}
                break


def ragtruth():
    """Sentences with a figure that people found supported."""
    for row in rows("data/en/ragtruth/sentences.jsonl"):
        if row["label"] == "supported" and re.search(r"\d", row["claim"]):
            yield half(row["context"]), "true", {"claim": row["claim"], "context": row["context"]}


def report(name, cases):
    cases = list(cases)
    results = lastro.check_many(row for _, _, row in cases)
    counts = {side: Counter() for side in ("tuning", "unseen")}
    for (side, kind, _), result in zip(cases, results, strict=True):
        kinds = {finding.kind for finding in result.faults}
        passed = result.verdict in ("supported", "matched")
        count = counts[side]
        if kind == "true":
            bound = not kinds.isdisjoint(FAULTS)
            count.update(true=1, matched=passed, accused=bool(kinds), by_binding=bound)
            missed = bound if name == "ragtruth" else not passed
        else:
            right = kind in kinds or (kind == "false" and bool(kinds))
            count.update(false=1, passed=passed, caught=right)
            missed = not right
        if missed and side == "tuning" and "--misses" in sys.argv:
            found = "".join(f"\n      = {s.text}" for s in result.passages[:1] if "-v" in sys.argv)
            print(f"    {kind}: {result}{found}")
    for side, count in counts.items():
        true = (
            f"{k} {share(count[k], count['true'])}" for k in ("matched", "accused", "by_binding")
        )
        false = (f"{k} {share(count[k], count['false'])}" for k in ("caught", "passed"))
        print(f"{name}, {side}")
        if count["true"]:
            print("  true: ", ", ".join(true))
        if count["false"]:
            print("  false:", ", ".join(false))


def chance():
    """How often a made-up change passes as derived, from a cited sentence with two amounts."""
    generator = random.Random(0)
    claims = []
    for _, sentence, text in sentences_of_calls(every=2):
        found = re.match(r"(.{5,60}?) (?:was|were) \$", sentence)
        money = [fact for fact in figures(sentence) if fact.kind == "money"]
        if not found or len(money) < 2:
            continue
        for _ in range(10):
            way = generator.choice(("rose", "fell"))
            amount = float(money[0].amount) * generator.uniform(0.01, 0.5)
            size = generator.choice(
                (f"{generator.randint(1, 50)}%", f"${float(f'{amount:.2g}'):,.2f}")
            )
            claims.append(
                {"claim": f"{found[1]} {way} {size}.", "citation": sentence, "context": text}
            )
    for label, cited in (
        ("with a citation", claims),
        ("with none", [{**c, "citation": None} for c in claims]),
    ):
        passed = sum(
            not result.faults and any(finding.kind == "derived" for finding in result.findings)
            for result in lastro.check_many(cited)
        )
        print(f"random changes passed as derived, {label}: {share(passed, len(cited))}")


SETS = {
    "written": written,
    "bullets": swapped_bullets,
    "calls": changed_sentences,
    "ragtruth": ragtruth,
}


def main():
    chosen = [name for name in sys.argv[1:] if not name.startswith("-")] or [*SETS, "chance"]
    for name in chosen:
        chance() if name == "chance" else report(name, SETS[name]())


if __name__ == "__main__":
    main()
