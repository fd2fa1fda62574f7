"""`quote_clipped`: catches on cuts made by rule, and alarms on the quotes that courts really make.

The cuts are made in real sentences by patterns that share nothing with Lastro's word lists. The
real quotes are passages that one STJ decision puts in quotation marks and another text holds.
"""

import re
import sys
from collections import Counter, defaultdict

from benchmarks.shared import TRANSCRIPTS, rows, share
from lastro.checks.quotes.location import locate
from lastro.documents.document import Document
from lastro.text.sentences import sentence_spans

# The groups are what the quote keeps.
_CUTS = {
    "pt: starts after não": r"\b[Nn]ão (?!só|apenas|somente|obstante|há dúvida)(\w+ .{25,})",
    "pt: starts further on":
        r"^Não (?:se \w+|incide|cabe|é \w+) (?:[oa]s? )?\w+ (?:de|d[oa]|sobre) (\w.{25,})",
    "pt: starts after é vedado": r"(?i)\bé (?:vedad[oa]|incabível|inviável|indevid[oa]) (\w.{25,})",
    "pt: ends before não": r"^([OA]s? [^,;]{25,}?)(?<! e)(?<! que)(?<! ou) não (?!só|apenas)\w+",
    "pt: elides não": r"^(.{25,}?) não (?!só|apenas|somente|obstante)(\w+ .{15,})",
    "pt: ends before salvo": r"^(.{25,}?),? (?:salvo|exceto|desde que|ressalvad[oa]s?) ",
    "pt: starts after salvo": r"^(?:Salvo|Exceto|Desde que|Ressalvad[oa]s?) [^,]+, (.{25,})",
    "en: starts after not": r"(?:\bnot|n't|\bnever) (?!only|just)(\w+ .{20,})",
    "en: starts further on":
        r"(?:\bnot|n't) (?:expect|anticipate|believe|think) (?:that|to|any|the) (.{20,})",
    "en: ends before not":
        r"^((?:The|Our) [^,;]{20,}?) (?:is|are|was|were|will|does|did) not (?!only|just)",
    "en: ends before unless": r"^(.{25,}?),? (?:unless|except|as long as) ",
    "en: starts after unless": r"^(?:Unless|Except) [^,]+, (.{20,})",
}  # fmt: skip
_QUOTED = re.compile(r'(?<=[\s(])"([^"]{40,600})"')
_WINDOW = 40


def _sentences(texts):
    found = (" ".join(text[a:b].split()) for text in texts for a, b in sentence_spans(text))
    return list(dict.fromkeys(sentence for sentence in found if len(sentence) < 600))


def _outcome(quote, source, language):
    found = locate(Document(quote, "citation", language=language), source)
    return found and (
        "clean" if not found.clip else "clipped" if found.clip.certain else "doubted"
    ), found


def _statements():
    for file, field in (
        ("sumulas-temas/stj-sumulas", "enunciado"),
        ("sumulas-temas/stf-sumulas", "enunciado"),
        ("sumulas-temas/stj-temas", "teseFirmada"),
        ("sumulas-temas/stf-temas", "tese"),
        ("stj-scon/acordaos", "ementa"),
    ):
        yield from filter(None, (row.get(field) for row in rows(f"data/pt/{file}.jsonl")))


def generated():
    calls = (path.read_text(encoding="utf-8") for path in sorted(TRANSCRIPTS.iterdir())[:120])
    sentences = {"pt": _sentences(_statements()), "en": _sentences(calls)}
    for name, pattern in _CUTS.items():
        cuts = filter(None, (re.search(pattern, sentence) for sentence in sentences[name[:2]]))
        for cut, _ in zip(cuts, range(200), strict=False):
            quote = " [...] ".join(cut.groups())
            yield name, quote, *_outcome(quote, Document(cut.string, language=name[:2]), name[:2])


def real():
    """Each quote is sought where its words stand outside quotation marks."""
    texts = [row["decisao"] for row in rows("data/pt/stj-monocraticas-2025/decisoes.jsonl")]
    quotes = sorted({quote.strip() for text in texts for quote in _QUOTED.findall(text)})
    by_start = {quote[1:_WINDOW]: quote for quote in quotes}
    for sentence in _sentences([*_statements(), *texts]):
        for at in range(len(sentence)) if '"' not in sentence else ():
            quote = by_start.get(sentence[at : at + _WINDOW - 1])
            if quote and quote[1:].rstrip(".") in sentence:
                del by_start[quote[1:_WINDOW]]
                yield (
                    "STJ's own quotes",
                    quote,
                    *_outcome(quote, Document(sentence, language="pt"), "pt"),
                )
    for case in rows("cases/transcripts.jsonl"):
        if case["expect"] == "supported" and isinstance(case["citation"], str):
            source = Document((TRANSCRIPTS / case["source"]).read_text(encoding="utf-8"))
            yield "true cases' quotes", case["citation"], *_outcome(case["citation"], source, "en")


def main():
    counts = defaultdict(Counter)
    for cuts, is_miss in ((generated(), "clipped".__ne__), (real(), "clipped".__eq__)):
        for name, quote, outcome, found in cuts:
            if outcome:
                counts[name][outcome] += 1
                if "--misses" in sys.argv and is_miss(outcome):
                    print(f"{name}, {outcome}: {quote} | {found.source.text[:600]}")
    for name, given in counts.items():
        print(
            f"{name:26}",
            ", ".join(f"{o} {share(n, given.total())}" for o, n in sorted(given.items())),
        )


if __name__ == "__main__":
    main()
