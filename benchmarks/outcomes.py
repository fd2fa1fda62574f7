"""True and swapped claims about the outcomes of real STJ and CARF decisions, with no model.

The labels come from a strict pattern that shares nothing with Lastro's reader, so only rulings of
one plain sentence are scored. How many of all rulings are read at all is counted apart.
"""

import csv
import re
import sys
from collections import Counter, defaultdict

import lastro
from benchmarks.shared import SHARED, rows, share
from lastro.documents.document import Document
from lastro.law.decisions.dispositions import own_outcomes

_APPEAL = (
    r"(?P<appeal>recurso(?: voluntário| de ofício| especial)?"
    r"|agravo(?: interno| em recurso especial)?)"
    r"(?: d[oa] (?P<party>contribuinte|fazenda nacional))?"
)
_PLAIN = re.compile(
    r"(?:(?P<vote>unanimidade|maioria|voto de qualidade)(?: de votos)?,? (?:em )?"
    r"|exposto,[^;]{0,160}?)"
    r"(?<!para )(?P<result>(?:negar|nego|dar|dou) (?:parcial )?provimento(?: parcial)? ao"
    r"|não conhe(?:cer|ço) do) "
    rf"{_APPEAL}(?=\.|,? nos termos)"
)
# For each result: as a verb, as a participle, and in English.
_WORDING = {
    "granted": ("deu provimento ao", "provido", "granted"),
    "denied": ("negou provimento ao", "desprovido", "denied"),
    "partly": ("deu parcial provimento ao", "provido em parte", "partly granted"),
    "unheard": ("não conheceu do", "não conhecido", "not admitted"),
}
_VOTES = ("unanimidade", "maioria", "voto de qualidade")
_OTHER_SIDE = {
    "voluntário": "de ofício",
    "de ofício": "voluntário",
    "do contribuinte": "da Fazenda Nacional",
    "da fazenda nacional": "do contribuinte",
}


def decisions():
    """Each collection's name, with a decision's ruling and all of its text that is checked."""
    for row in rows("data/pt/carf-2014/acordaos.jsonl"):
        yield "CARF rulings", row["decisao"], f"{row['ementa'] or ''}\n\n{row['decisao']}"
    csv.field_size_limit(10**7)
    with (SHARED / "data/pt/carf-2020/acordaos.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            parts = ("Ementa", "Acordao", "Relatorio", "Voto", "VotoVencedor")
            yield "CARF whole", row["Acordao"], "\n\n".join(row[part] for part in parts)
    for row in rows("data/pt/stj-scon/acordaos.jsonl"):
        yield "STJ rulings", row["acordao"], f"{row['ementa']}\n\n{row['acordao']}"
    for row in rows("data/pt/stj-monocraticas-2025/decisoes.jsonl")[::3]:
        text = row["decisao"]
        yield "STJ single judge", text[max(0, text.lower().rfind("exposto,")) :], text


def claims(ruling):
    """Each claim about a plain ruling, after the name of what was swapped in it."""
    ruling = " ".join(ruling.lower().split())
    found = _PLAIN.search(ruling)
    if not found or len(re.findall("provimento|conhe[cç]", ruling.split("vencid")[0])) > 1:
        return
    said = found["result"]
    marks = {"conhe": "unheard", "parcial": "partly", "neg": "denied"}
    result = next((name for mark, name in marks.items() if mark in said), "granted")
    appeal = found.string[found.start("appeal") : found.end()]
    for name, (verb, participle, english) in _WORDING.items():
        how = "true" if name == result else "result"
        yield how, f"O tribunal {verb} {appeal}."
        yield how, f"O {appeal} foi {participle}.".replace("foi não", "não foi")
        yield how, f"The appeal was {english}."
    verb = _WORDING[result][0]
    for side, other in _OTHER_SIDE.items():
        if side in appeal:
            yield "party", f"O tribunal {verb} {appeal.replace(side, other)}."
    for vote in _VOTES if found["vote"] else ():
        yield "true" if vote == found["vote"] else "vote", f"Por {vote}, a turma {verb} {appeal}."


def main():
    verdicts, read = defaultdict(Counter), defaultdict(Counter)
    for name, ruling, text in decisions():
        read[name][bool(own_outcomes(Document(text)))] += 1
        for how, claim in claims(ruling):
            result = lastro.check(claim, context=text)
            verdicts[name, how][result.verdict] += 1
            right = "matched" if how == "true" else "unsupported"
            if "--misses" in sys.argv and result.verdict != right:
                print(how, result, " ".join(ruling.split())[:300], sep="\n  ")
    for name, counts in read.items():
        print(f"{name}: an outcome was read in {share(counts[True], counts.total())}")
        for how in ("true", "result", "party", "vote"):
            if given := verdicts[name, how]:
                shares = (f"{v} {share(n, given.total())}" for v, n in sorted(given.items()))
                print(f"  {how:7}", ", ".join(shares))


if __name__ == "__main__":
    main()
