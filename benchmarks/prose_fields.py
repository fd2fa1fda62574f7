"""The fields that `grade --index` reads from a record's prose, on real STJ and CARF decisions.

Who appealed is labelled by CARF's own column of the kind of appeal, which is not indexed (though
the 44 decisions of 2020 also list their parties, which are). The vote and the result are labelled
by a strict pattern that shares nothing with Lastro's reader, so only plain rulings are scored on
them. How often a field is decided is counted on all records.
"""

import csv
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import lastro
from benchmarks.decisions import build_index
from benchmarks.shared import SHARED, half, rows, share
from lastro.corpus.index import Index
from lastro.law.decisions.precedents import resolve

# Each header's values, with ways to write each.
_WRITTEN = {
    "Votação": {
        "unanimidade": ("Unânime", "por unanimidade", "v.u.", "unanimous"),
        "maioria": ("Maioria", "por maioria de votos", "by majority"),
        "qualidade": ("Voto de qualidade", "Qualidade", "casting vote"),
    },
    "Recorrente": {
        "taxpayer": ("Contribuinte", "sujeito passivo", "the taxpayer"),
        "treasury": ("Fazenda Nacional", "PGFN", "União", "the Treasury"),
        "both": ("Ambos", "Fazenda e contribuinte", "both"),
    },
    "Favorável a": {
        "taxpayer": ("Contribuinte", "pró-contribuinte", "the taxpayer won"),
        "treasury": ("Fazenda", "Fisco", "desfavorável ao contribuinte", "the taxpayer lost"),
        "partly": ("Parcial", "em parte", "partly favourable"),
    },
    "Quem venceu": {
        "appellant": ("Recorrente", "the appellant"),
        "appellee": ("Recorrido", "parte agravada", "the appellee"),
        "partly": ("Parcial", "recorrente, em parte"),
    },
}
_APPELLANTS = {
    "procurador e do contribuinte": "both",
    "procurador": "treasury",
    "de ofício": "treasury",
    "contribuinte": "taxpayer",
    "volunt": "taxpayer",
}
_VOTE = re.compile(r"unanimidade|maioria|(?<=voto de )qualidade|empate")
_RESULT = re.compile(
    r"(?:(negar)|(dar (?:parcial provimento|provimento parcial))|(dar))(?: provimento)? ao"
    r" (?:recurso|agravo)|(não conhecer) do (?:recurso|agravo)"
)
_OTHER = {"taxpayer": "treasury", "treasury": "taxpayer"}
_FILES = ("stj-scon/acordaos.jsonl", "carf-2014/acordaos.jsonl", "carf-2020/acordaos.csv")


def carf_2020():
    csv.field_size_limit(10**7)
    with (SHARED / "data/pt" / _FILES[2]).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def records():
    """Each decision's court, citation, ruling, and the kind of appeal that its table gives."""
    for row in rows(f"data/pt/{_FILES[0]}"):
        yield "STJ", row["citacao_oficial"], row["acordao"], ""
    for row in rows(f"data/pt/{_FILES[1]}"):
        label = "Resolução" if "Resolvem" in (row["decisao"] or "").title() else "Acórdão"
        yield "CARF", f"{label} {row['numero_decisao']}", row["decisao"], row["tipo_recurso"]
    for row in carf_2020():
        yield "CARF", f"Acórdão {row['Decisao']}", row["Acordao"], row["TipoRecurso"]


def labels(court, ruling, kind):
    """The right value under each header that applies to the court, or None if it has no label."""
    ruling = " ".join((ruling or "").lower().split())
    votes = _VOTE.findall(ruling)
    side = next((side for words, side in _APPELLANTS.items() if words in kind.lower()), None)
    operative, role = ruling.split("vencid")[0], None
    if len(re.findall("provimento|conhe[cç]", operative)) == 1 and (
        found := _RESULT.search(operative)
    ):
        role = (None, "appellee", "partly", "appellant", "appellee")[found.lastindex]
    winner = {"appellant": side, "appellee": _OTHER.get(side), "partly": "partly"}.get(role)
    own = {"Votação": votes[0] if len(votes) == 1 and votes != ["empate"] else None}
    if court == "CARF":
        own |= {"Recorrente": side, "Favorável a": winner if side in _OTHER else None}
    return own | {"Quem venceu": role}


def graded(index, source, header, written):
    row = {"source": source, "answer": {header: written}}
    return next(lastro.grade_many([row], index=index))


def counted(index):
    """For each court, header and half, what became of right values and of wrong ones."""
    counts, choose, catalog = defaultdict(Counter), random.Random(0).choice, Index(index)
    for court, source, ruling, kind in records():
        part = half(resolve(catalog, source).matches[0][0].label)
        for header, label in labels(court, ruling, kind).items():
            count = counts[court, header, part]
            results = {
                value: graded(index, source, header, choose(forms))
                for value, forms in _WRITTEN[header].items()
            }
            decided = any(result.correct for result in results.values())
            count.update(records=1, decided=decided)
            if label is None:
                continue
            others = [result for value, result in results.items() if value != label]
            count.update(labelled=decided, right=results[label].correct, others=len(others))
            count.update(true=1, accused=results[label].outcome == "wrong")
            count.update(passed=sum(result.correct for result in others))
            if "--misses" in sys.argv and part == "tuning" and not results[label].correct:
                print(f"    {source[:40]} {header}: {results[label]!r} ({kind})")
    return counts


def print_prose_fields():
    with tempfile.TemporaryDirectory() as folder:
        paths = [SHARED / "data/pt" / name for name in _FILES]
        counts = counted(build_index(Path(folder) / "index.db", paths))
    print("The vote, who appealed and who won, with --index")
    for (court, header, part), n in sorted(counts.items()):
        print(
            f"  {court:4} {header:11} {part:6} decided {share(n['decided'], n['records']):17}"
            f" right {share(n['right'], n['labelled']):17}"
            f" true accused {n['accused']}/{n['true']}, false passed {n['passed']}/{n['others']}"
        )
