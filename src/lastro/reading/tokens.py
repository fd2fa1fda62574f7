"""A sentence as the tokens that binding cares about. Each fills a slot: metric, direction, year…"""

import re
from collections.abc import Iterator

import msgspec

from lastro.documents.document import Document
from lastro.facts.types import Fact, Moment, Quantity
from lastro.grounding.mentions import Mention
from lastro.reading.lexicon import lexicon, unlisted

# The slots of the tables of alternatives: two values of one are two subjects.
FACETS = frozenset(
    {
        "level",
        "basis",
        "dilution",
        "share",
        "harm",
        "term",
        "charge",
        "time_limit",
        "punishment",
        "reckoned_on",
    }
)
MEASURES = frozenset({"metric", "counted"})
SUBJECT = FACETS | MEASURES | {"word"}
PERIOD = frozenset({"year", "part", "month", "length", "shift"})
BASE_PERIOD = frozenset(f"base_{slot}" for slot in PERIOD)

_PAUSE = re.compile(r"[,;:()|\n]| -|- ")


class Token(msgspec.Struct, frozen=True, gc=False):
    slot: str
    value: str
    # Its first word in the document, and the word after its last.
    first: int
    last: int
    fact: Fact | None = None

    @property
    def meaning(self) -> tuple[str, str]:
        return self.slot, self.value


def read_tokens(document: Document, start: int, end: int) -> list[Token]:
    wording, known = document.wording, lexicon(document.scan.language)
    words, gaps = wording.words, wording.gaps
    meanings, lengths, labels = known.meanings, known.lengths, known.labels
    first, last = wording.word_at(start), wording.word_at(end)
    facts = {
        wording.word_at(fact.start): fact
        for fact in document.facts_touching(start, end)
        if not (isinstance(fact, Quantity) and fact.doubtful)
        and not (fact.kind == "period" and Mention(document, fact).is_about_the_answer())
    }
    tokens: list[Token] = []
    at = first
    while at < last:
        word = words[at]
        if (gaps[at] != " " or word in "(,") and at > first:
            tokens += _pause(gaps[at], word, at, tokens[-1] if tokens else None)
        if at in facts:
            fact = facts[at]
            after = max(at + 1, wording.word_at(fact.end))
            if fact.bound not in (None, "about"):
                _drop_the_bound(tokens, at)
            tokens += _of_a_fact(fact, at, after)
            at = after
            continue
        size = 1
        opens_a_phrase = word in lengths and at + 1 < last
        for length in lengths[word].get(words[at + 1], ()) if opens_a_phrase else ():
            phrase = " ".join(words[at : at + length])
            if (
                phrase in meanings
                and at + length <= last
                and facts.keys().isdisjoint(range(at, at + length))
            ):
                word, size = phrase, length
                break
        meant = (at == first and meanings.get(f"^{word}")) or meanings.get(word)
        if word in labels and _is_a_label(document, at):
            meant = labels[word]
        elif word[0].isdigit() and not (
            tokens and (tokens[-1].slot, tokens[-1].last) == ("word", at)
        ):
            meant = ()  # "Phase 2" names something, and a list's "2." does not
        for slot, value in unlisted(word) if meant is None else meant:
            tokens.append(Token(slot, value, at, at + size))
        at += size
    return tokens


def is_a_name(document: Document, token: Token) -> bool:
    """Whether it has a capital that neither opens its sentence nor stands in a text of capitals."""
    start = document.wording.span(token.first, token.last)[0]
    opening, end = document.sentence_at(start)
    text = document.text
    return text[start].isupper() and start > opening and not text[opening:end].isupper()


def _drop_the_bound(tokens: list[Token], at: int) -> None:
    """ "Higher than 5%" tells neither a direction nor a base of comparison."""
    if tokens and tokens[-1].last == at and tokens[-1].meaning == ("link", "than"):
        than = tokens.pop()
        if tokens and tokens[-1].slot == "direction" and tokens[-1].last == than.first:
            tokens.pop()


def _is_a_label(document: Document, at: int) -> bool:
    """In capitals, as in "Class A" and "US sales"."""
    written = document.text[slice(*document.wording.span(at, at + 1))]
    return written.isupper() and (
        len(written) > 1 or is_a_name(document, Token("word", written, at, at + 1))
    )


def _pause(gap: str, word: str, at: int, before: Token | None) -> list[Token]:
    if before and before.last == at and before.fact and before.fact.text[-1] == ")":
        gap = gap.replace(")", "", 1)  # "R$ 5,00 (cinco reais) de multa" runs on
        if gap == " " and word not in "(,":
            return []
    gap += word[0]
    # Courts wrap their lines, so a line break alone is no pause.
    if not _PAUSE.search(gap.replace("\n", " ")):
        return []
    return [Token("link", "clause" if ";" in gap else "colon" if ":" in gap else "comma", at, at)]


def _of_a_fact(fact: Fact, first: int, last: int) -> Iterator[Token]:
    if not isinstance(fact, Moment):
        # A provision may be what a figure is of. A case is only who says so.
        other = "word" if fact.kind == "provision" else "weak"
        slot = "figure" if isinstance(fact, Quantity) else other
        yield Token(slot, fact.value, first, last, fact)
        return
    whole_year = fact.value.startswith("FY")
    length = 3 if fact.quarter else 6 if fact.half else 12 if whole_year else fact.months
    parts = {
        "year": fact.year,
        "part": f"Q{fact.quarter}" if fact.quarter else fact.half and f"H{fact.half}",
        "month": fact.month,
        "length": length,
    }
    for slot, value in parts.items():
        if value:
            yield Token(slot, str(value), first, last, fact)
