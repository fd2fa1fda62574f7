"""Outcomes of `grade` on the acceptance cases and on real records, beside two string tests."""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import lastro
from benchmarks.decisions import build_index
from benchmarks.prose_fields import print_prose_fields
from benchmarks.shared import SHARED, rows, share

RECORDS = ("data/pt/stj-scon/acordaos.jsonl", "data/pt/carf-2014/acordaos.jsonl")
_MONTHS = "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"


def graded(cases):
    unlabelled = ({k: v for k, v in case.items() if k != "expect"} for case in cases)
    return list(zip(cases, lastro.grade_many(unlabelled), strict=True))


def is_as_expected(case, result):
    """With no judge, a wrong answer in another script may be undecided."""
    excused = (case["expect"], result.outcome) == ("wrong", "undecided") and result.script_switched
    return result.outcome == case["expect"] or excused


def print_cases():
    pairs = graded(rows("cases/grade.jsonl"))
    print("cases/grade.jsonl")
    print(
        f"  lastro, the very outcome  {share(sum(is_as_expected(*p) for p in pairs), len(pairs))}"
    )
    tests = {
        "lastro": lambda result: result.correct,
        "exact match": lambda result: result.outcome == "exact",
        "contains": lambda result: result.contains,
    }
    for name, accepts in tests.items():
        print_acceptance(
            name, [(c["expect"] in ("exact", "variant"), accepts(r)) for c, r in pairs]
        )


def print_acceptance(name, judged):
    right = [accepted for is_right, accepted in judged if is_right]
    wrong = [accepted for is_right, accepted in judged if not is_right]
    print(
        f"  {name:12} right ones accepted {share(sum(right), len(right)):20}"
        f" others accepted {share(sum(wrong), len(wrong))}"
    )


def spelled(date):
    day, month, year = date.split("/")
    return f"{int(day)} de {_MONTHS.split()[int(month) - 1]} de {year}"


def restated():
    """Each record's source, and its fields rewritten by rule as a model might write them."""
    for record in rows(RECORDS[0]):
        yield record["citacao_oficial"], {
            "processo": record["processo"].replace(" / ", "-"),
            "relator": "Min. " + record["relator"].split(" ", 1)[1].split(" (")[0].title(),
            "orgao": record["orgao_julgador"].split(" - ")[1].title(),
            "data_julgamento": spelled(record["data_julgamento"]),
            "uf": record["uf"].lower(),
        }  # fmt: skip
    for record in rows(RECORDS[1]):
        label = "Resolução" if "Resolvem" in (record["decisao"] or "").title() else "Acórdão"
        fields = {
            "processo": "".join(filter(str.isdigit, record["numero_processo"])),
            "data_julgamento": spelled(record["data_sessao"]),
        }
        if record["relator"] != "Não se aplica":
            fields["relator"] = f"Conselheiro {record['relator'].title()}"
        yield f"{label} {record['numero_decisao']}", fields


def against_records(index):
    """Whether each answer is right, and its result: every record's own fields, then another's."""
    own = list(restated())
    others = random.Random(0).sample(own, len(own))
    swapped = [
        (source, {k: v for k, v in other.items() if k in fields and v != fields[k]})
        for (source, fields), (_, other) in zip(own, others, strict=True)
    ]
    for is_right, answers in ((True, own), (False, swapped)):
        given = ({"source": source, "answer": fields} for source, fields in answers if fields)
        yield from ((is_right, result) for result in lastro.grade_many(given, index=index))


def print_records():
    with tempfile.TemporaryDirectory() as folder:
        index = build_index(Path(folder) / "index.db", [SHARED / path for path in RECORDS])
        judged = list(against_records(index))
    print("STJ and CARF records, restated by rule and swapped, with --index")
    print_acceptance("lastro", [(right, result.correct) for right, result in judged])
    print_acceptance("exact match", [(right, r.outcome == "exact") for right, r in judged])
    print_acceptance("contains", [(right, result.contains) for right, result in judged])
    missed = [result for right, result in judged if right != result.correct]
    print("  missed:", dict(Counter(f"{r.outcome} ({r.reasons[0]})" for r in missed)))
    if "--misses" in sys.argv:
        print(*(f"    {result.source[:40]}: {result!r}" for result in missed), sep="\n")


if __name__ == "__main__":
    print_cases()
    print_records()
    print_prose_fields()
