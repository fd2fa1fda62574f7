"""A sentence as the tokens that binding cares about. Each fills a slot: metric, direction, year…"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

import msgspec

from lastro.documents.document import Document
from lastro.facts.types import Fact, Moment, Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.lexicon import lexicon, unlisted
from lastro.reading.mentions import dates_an_author
from lastro.text.terms import stem

# The slots of the tables of alternatives: two values of one are two subjects.
LEGAL_FACETS = frozenset({"harm", "charge", "time_limit", "punishment", "reckoned_on"})
FACETS = LEGAL_FACETS | {"level", "basis", "dilution", "share", "term"}
MEASURES = frozenset({"metric", "counted"})
SUBJECT = FACETS | MEASURES | {"word"}
PERIOD = frozenset({"year", "part", "month", "day", "length", "shift"})
BASE_PERIOD = frozenset(f"base_{slot}" for slot in PERIOD)

# Where a slot's value comes from: the figure's own sentence, its table's labels, a heading or title
# above it, the question, or an earlier sentence.
Origin = Literal["stated", "header", "heading", "question", "carried"]

_NO_NAMES = PERIOD | BASE_PERIOD | {"status"}
_WEEKS_A_QUARTER, _MOST_YEARS_BACK = 13, 2
# In characters: a list's mark before a sentence's first word, and an amount beside its period.
_OPENING_REACH, _AMOUNT_REACH = 40, 120
_LONGEST_PHRASE = 32
_PAUSE = re.compile(r"[,;:()|\n]| -|- ")


class Token(msgspec.Struct, frozen=True, gc=False):
    """A value for one slot, and the words that give it."""

    slot: str
    value: str
    # Its first word in the document, and the word after its last.
    first: int
    last: int
    fact: Fact | None = None
    origin: Origin = "stated"
    # If a frame lends it: that frame's text, and where it stands, if it is in the same document.
    text: str = ""
    place: tuple[int, int] | None = None

    @property
    def meaning(self) -> tuple[str, str]:
        """Its slot and value."""
        return self.slot, self.value


def read_tokens(document: Document, start: int, end: int) -> list[Token]:
    """The tokens of a stretch of text, in order. One phrase may give several."""
    wording, known = document.wording, lexicon(document.scan.language)
    words, gaps = wording.words, wording.gaps
    meanings, lengths, labels = known.meanings, known.lengths, known.labels
    first, last = wording.word_at(start), wording.word_at(end)
    facts = {
        wording.word_at(fact.start): fact
        for fact in document.facts_touching(start, end)
        if not (isinstance(fact, Quantity) and fact.doubtful)
        and not (fact.kind == "period" and dates_an_author(document.text, fact))
    }
    tokens: list[Token] = []
    at = first
    while at < last:
        word = words[at]
        if (gaps[at] != " " or word in "(,") and at > first:
            tokens += _pause(
                gaps[at], word, at, tokens[-1] if tokens else None, _has_a_figure(tokens)
            )
        if at in facts:
            fact = facts[at]
            after = max(at + 1, wording.word_at(fact.end))
            if fact.bound not in (None, "about"):
                _drop_the_bound(tokens, at)
            if period := as_a_period(document, fact):
                tokens.append(Token(*period, at, after, fact))
            else:
                tokens += _sign(words, at, fact, tokens)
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
        if tokens and (tokens[-1].slot, tokens[-1].last, gaps[at]) == ("figure", at, " "):
            meant = meanings.get(f"#{word}") or meant
        if word in labels and _is_a_label(document, at):
            meant = labels[word]
        elif word[0].isdigit() and not (
            tokens and (tokens[-1].slot, tokens[-1].last) == ("word", at)
        ):
            meant = ()  # "Phase 2" names something, and a list's "2." does not
        # "In the treated group" has no verb.
        names = meant is None and tokens and tokens[-1].meaning == ("mark", "in")
        for slot, value in unlisted(word) if meant is None else meant:
            tokens.append(Token("word" if names and slot == "weak" else slot, value, at, at + size))
        at += size
    return tokens


def as_a_period(document: Document, fact: Fact) -> tuple[str, str] | None:
    """The slot and value of a length of time that is no figure: "13 weeks ended", "a year ago"."""
    if not isinstance(fact, Quantity) or fact.unit not in ("week", "month", "year"):
        return None
    at = document.wording.word_at(fact.end)
    after = document.wording.words[at : at + 2]
    if fact.unit == "year":
        is_past = fact.amount <= _MOST_YEARS_BACK and not words_of_all_languages(
            "calendar", "ago"
        ).isdisjoint(after[:1])
        return (
            ("shift", "last_year" if fact.amount == 1 else "earlier")
            if is_past and _has_an_amount(document, fact)
            else None
        )
    if words_of_all_languages("calendar", "ended").isdisjoint(after):
        return None
    return "length", str(
        int(fact.amount) if fact.unit == "month" else 3 * round(fact.amount / _WEEKS_A_QUARTER)
    )


def _has_an_amount(document: Document, fact: Fact) -> bool:
    start, end = document.sentence_at(fact.start)
    near = document.facts_touching(
        max(start, fact.start - _AMOUNT_REACH), min(end, fact.end + _AMOUNT_REACH)
    )
    return any(other.kind in ("money", "percent") for other in near)


def _sign(words: Sequence[str], at: int, fact: Fact, before: list[Token]) -> list[Token]:
    """The plus of "+21%" or "+$4" is a rise."""
    is_signed = at and words[at - 1] == "+" and fact.kind != "number"
    follows_a_figure = before and (
        before[-1].slot == "figure" or before[-1].value in ("from", "to", "compare")
    )
    return [Token("direction", "up", at - 1, at)] if is_signed and not follows_a_figure else []


def stems_between(document: Document, tokens: Sequence[Token], first: int, last: int) -> list[str]:
    """The stems of the words in a stretch that may name a subject."""
    skipped = {at for t in tokens if t.fact or t.slot in _NO_NAMES for at in range(t.first, t.last)}
    named = {
        at for t in tokens if t.slot in SUBJECT and not t.fact for at in range(t.first, t.last)
    }
    empty, words = lexicon(document.scan.language).empty, document.wording.words
    return [
        stem(words[at])
        for at in range(first, last)
        if (at in named or at not in skipped) and words[at] not in empty and words[at][0].isalnum()
    ]


def is_a_name(document: Document, token: Token) -> bool:
    """Whether it has a capital that neither opens its sentence nor stands in a text of capitals."""
    start = document.wording.span(token.first, token.last)[0]
    opening, end = document.sentence_at(start)
    text = document.text
    before = text[max(opening, start - _OPENING_REACH) : start]
    opens = not any(map(str.isalpha, before)) or before.rstrip("* ").endswith(":")
    in_a_label = any(
        own.kind == "label" and own.start <= start < own.end
        for own in document.block_at(start).governors[-1:]
    )
    return text[start].isupper() and (in_a_label or not opens) and not text[opening:end].isupper()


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


def _has_a_figure(tokens: list[Token]) -> bool:
    """Whether the phrase so far has one."""
    last = islice(reversed(tokens), _LONGEST_PHRASE)
    return next((t.slot == "figure" for t in last if t.slot in ("figure", "link")), False)


def _pause(gap: str, word: str, at: int, before: Token | None, after_a_figure: bool) -> list[Token]:
    if before and before.last == at and before.fact and before.fact.text[-1] == ")":
        gap = gap.replace(")", "", 1)  # "R$ 5,00 (cinco reais) de multa" runs on
        if gap == " " and word not in "(,":
            return []
    gap += word[0]
    if not after_a_figure:
        gap = gap.replace("(", "").replace(")", "")  # "Cost of goods sold (COGS) was"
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
        "day": fact.day,
        "length": length,
    }
    for slot, value in parts.items():
        if value:
            yield Token(slot, str(value), first, last, fact)
