"""Real cases, spliced with the words of the language tables and with awkward text."""

import json
import re
import tomllib
from pathlib import Path

import lastro.languages
from benchmarks.fuzz_targets import Case
from benchmarks.shared import SHARED, TRANSCRIPTS, rows

FIGURES = [
    *("0", "0.0", "0,00", "-0", "00", "1", "100", "-100", "(5)", ".5", "1.234", "1,234", "1e999"),
    *("9" * 30, "9" * 400, "9" * 5000, "0." + "0" * 40 + "1", "1" + ",000" * 15, "1" + ".000" * 15),
    *("0/0", "1/0", "0-0", "0 to 0", "0000", "9999", "2021", "31/02/2020", "0/0/0", "½", "²", "٣"),
]
MARKS = [
    *" \n\t\r.,;:!?()[]{}<>\"'“”«»*_#-–—/\\|%$€§ºª°&+=~@`",
    *("\n\n", "...", "[...]", "(...)", "…", "-\n", "**", "R$ ", "[1]", "[0]", "```", "\n1. ", "> "),
    # Characters whose folding changes a text's length, or that no encoding holds.
    *"\u0301\u00ad\u200b\ufeff\u00a0\u2028\x00\x1c\x85ﬁßİŉǆﷺ㎏№™℀Ⅷ①⒈¨中ह한😀\ud800",
]
VALUES = ["null", "true", "NaN", "1e999", "[]", "{}", "[[]]", '[""]', '{"a":1}', '"\\ud800"', "-1"]
_TOKEN = re.compile(r"\d[\d.,]*\d|\w+|\s+|.", re.DOTALL)
_FIGURE = re.compile(r"\d[\d.,]*\d|\d")
_JSON_VALUE = re.compile(r'(?<=: )(?:"[^"]*"|[\d.]+)')


def _strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [text for item in value for text in _strings(item)]
    return [value] if isinstance(value, str) and 0 < len(value) < 40 else []


def word_lists():
    """Each table's lists apart, so that a short list of cues is drawn as often as a long one."""
    folder = Path(lastro.languages.__file__).parent
    tables = (tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*/*.toml")))
    return [words for table in tables for value in table.values() if (words := _strings(value))]


def _around(text, quote):
    at = max(text.find(quote[:40]), 0)
    return text[max(at - 300, 0) : at + len(quote) + 300]


def _claims():
    for row in rows("cases/check.jsonl"):
        if all(isinstance(row.get(name), str) for name in ("claim", "citation", "context")):
            yield Case(row["claim"], row["citation"], row["context"])
    for row in rows("cases/transcripts.jsonl"):
        source = (TRANSCRIPTS / row["source"]).read_text("utf-8")
        yield Case(row["claim"], row["citation"], _around(source, row["citation"]))


def _law():
    for row in rows("data/pt/stj-scon/acordaos.jsonl"):
        *_, before, last = ["", *row["ementa"].split("\n")]
        ementa, ruling = row["ementa"][-900:], row["acordao"] or ""
        text = (
            f"{row['processo']}\nEMENTA\n{ementa}\nACÓRDÃO\n{ruling}\nRELATÓRIO\n{before}\nVOTO\n"
        )
        yield Case(before[:400], before[:400], text + last)
        yield Case(f"O STJ negou provimento ao {row['processo']}, por unanimidade.", last, text)


def _answers():
    for name in ("cases/grade", "data/en/evouna/nq", "data/en/financebench/answers"):
        for row in rows(f"{name}.jsonl")[:150]:
            yield Case(_first(row["answer"]), row.get("question", ""), _first(row["gold"]))


def _first(value):
    """Of fields or aliases, the first."""
    value = list(value.values()) if isinstance(value, dict) else value
    return str(value[0] if value and isinstance(value, list) else value)[:300]


def _replies(claims):
    for claim, citation, _ in claims[::10]:
        cited = {"claims": [{"claim": claim, "citation": citation}]}
        body = {"choices": [{"message": {"content": claim}, "finish_reason": "stop"}]}
        for reply in (
            json.dumps(cited),
            f"Here it is:\n```json\n{cited}\n```",
            f"I am not sure, but the answer is (B). {claim}",
            json.dumps({"verdict": "supported", "evidence": "Sales rose well.", "confidence": 0.9}),
            json.dumps({"id": "p1", "model": "m", "reply": claim, "scores": [-1.5], "error": ""}),
            json.dumps({"custom_id": "p1", "response": {"status_code": 200, "body": body}}),
        ):
            yield Case(reply, citation, "")


def _tables():
    for row in (*rows("cases/answers.jsonl"), *rows("cases/chat.jsonl")):
        if isinstance(row.get("answer"), str) and isinstance(row.get("context"), str):
            yield Case(row["answer"][:1500], row.get("question") or "", row["context"][:2500])


def _statutes():
    for row in rows("data/pt/statutes/articles.jsonl")[::60]:
        text = row["texto"][:1500]
        yield Case(max(text.split("\n"), key=len)[8:400], "", text)
    for row in rows("cases/citations.jsonl"):
        yield Case(row["answer"][:900], "", row["answer"][:900])


def _pages():
    for path in sorted((SHARED / "data/pt/statutes/planalto").iterdir()):
        markup = path.read_text("cp1252", errors="replace")
        title = "<p>LEI Nº 9.990, DE 2 DE MAIO DE 2029</p>"
        yield from (
            Case("", "", title + markup[at : at + 4000]) for at in range(0, 600_000, 20_000)
        )


def real_cases():
    claims = list(_claims())
    cited = [row for row in rows("cases/decisions.jsonl") if isinstance(row.get("citation"), str)]
    return {
        "tables": list(_tables()),
        "statutes": list(_statutes()),
        "pages": list(_pages()),
        "claims": claims,
        "law": list(_law()),
        "references": [Case(row["source"], row["citation"][:200], row["source"]) for row in cited],
        "answers": list(_answers()),
        "replies": list(_replies(claims)),
    }


class Mutator:
    def __init__(self, chance):
        self.chance, self.words = chance, word_lists()

    def token(self):
        pick = self.chance.choice
        word = pick(pick(self.words))
        return pick([pick(FIGURES), pick(MARKS), pick(MARKS), f" {word} ", f" {word.upper()} "])

    def piece(self, text, most):
        tokens = _TOKEN.findall(text)
        at = self.chance.randrange(len(tokens) + 1)
        return "".join(tokens[at : at + self.chance.randint(1, most)])

    def mutated(self, case):
        """An edit is made to one text, or to all alike, so that a quote can still be found."""
        pick, texts = self.chance.choice, list(case)
        for _ in range(self.chance.randint(1, 5)):
            at = self.chance.randrange(3)
            old, new = self._edit(texts[at], pick(case))
            for place in pick([[at], range(3)]):
                texts[place] = texts[place].replace(old, new, 1 if len(old) < 2 else 3)
        return Case(*texts)

    def _edit(self, text, other):
        pick, piece = self.chance.choice, self.piece(text, 3)
        tokens = "".join(self.token() for _ in range(self.chance.randint(1, 3)))
        return pick(
            [
                *[(pick(_FIGURE.findall(text) or [piece]), pick(FIGURES))] * 3,
                (pick(_JSON_VALUE.findall(text) or [piece]), pick(VALUES)),
                (piece, piece + tokens),
                (piece, tokens + piece),
                (piece, tokens),
                (piece, self.piece(other, 12)),
                (self.piece(text, 30), ""),
                (
                    text,
                    pick(["", self.token(), tokens, piece, self.piece(text, 20), text + tokens]),
                ),
            ]
        )

    def pump(self, case):
        """A function from a length to the case with a few tokens repeated up to that length."""
        pick, anchor = self.chance.choice, self.piece(case.claim, 2)
        short = self.token()[:40]
        unit = (
            pick(
                [
                    short,
                    short + self.token()[:40],
                    pick(MARKS),
                    self.piece(case.claim, 4),
                    self.piece(case.claim, 12) + " ",
                    self.piece(case.source, 12) + short,
                    case.claim[:200].rstrip(".") + pick([", ", ". ", " ", "\n"]),
                ]
            )
            or " "
        )
        places, counting = pick([[0], [0], [1], [2], [2], [0, 2], [0, 1, 2]]), pick([False, True])

        def pumped(length):
            count = length // len(unit)
            units = (_FIGURE.sub(str(n + 1), unit) if counting else unit for n in range(count))
            run, texts = "".join(units), list(case)
            for place in places:
                before, found, after = texts[place].partition(anchor or " ")
                texts[place] = before + found + run + after
            return Case(*texts)

        return pumped, f"{unit!r} after {anchor!r} in {[Case._fields[p] for p in places]}"
