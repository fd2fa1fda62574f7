"""What a reviewer is shown of an item. A blind card holds nothing of Lastro's opinion."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec.structs import replace

from lastro.files.labels.items import Item
from lastro.grading.graded import GradeResult, as_shown
from lastro.report.cards import Piece
from lastro.report.claim_cards import passage_place
from lastro.report.claim_marks import marked
from lastro.report.words import Words
from lastro.results.types import RELATIONS, Result, Span
from lastro.review.whole_sources import WholeSources

Role = Literal[
    "question", "field", "reference", "claim", "answer", "citation", "source", "gold", "whole"
]

_SHORT_PASSAGE = 150
# Whose words a decision's passage holds is Lastro's reading too, and comes from a result's spans.
_NO_OPINION = Result(id="", key="", claim="", verdict=None)


class Section(msgspec.Struct, frozen=True):
    role: Role
    heading: str
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    sections: list[Section]
    # The relations that the item has.
    relations: tuple[str, ...] = ()
    # Lastro's verdict, then its reasons.
    opinion: tuple[str, ...] = ()


def card_of(item: Item, words: Words, blind: bool, whole: WholeSources) -> Card:
    result = item.result
    if isinstance(result, GradeResult):
        reasons = (words.say(f"reasons.{reason}") for reason in result.reasons)
        opinion = () if blind else (words.say(f"grade.{item.verdict}"), *reasons)
        return Card(list(_answer_sections(result, words)), (), opinion)
    findings = (f"{words.say(f'kinds.{f.kind}')}: {f.message}" for f in result.findings)
    opinion = () if blind else (words.say(item.verdict), *findings)
    sections = list(_claim_sections(result, words, blind))
    for text in whole.behind(_own_passages(result)):
        place = passage_place(words, replace(text, page=None), _NO_OPINION)
        heading = f"{words.say('review.whole')} · {place}"
        sections.append(Section("whole", heading, [Piece(text.text, "")]))
    return Card(sections, relations_of(item), opinion)


def relations_of(item: Item) -> tuple[str, ...]:
    if isinstance(item.result, GradeResult):
        return ()
    return RELATIONS if item.result.citations else ("claim_source",)


def _plain(role: Role, text: str, words: Words, heading: str = "") -> Section:
    return Section(role, words.say(f"review.{heading or role}"), [Piece(text, "")])


def _answer_sections(result: GradeResult, words: Words) -> Iterator[Section]:
    if result.question:
        yield _plain("question", result.question, words)
    if result.field:
        yield _plain("field", result.field, words)
    yield _plain("answer", as_shown(result.answer) or words.say("review.blank"), words)
    if result.source:
        yield _plain("reference", result.source, words)
    no_gold = words.say("review.null_gold" if result.gold_is_null else "review.no_gold")
    aliases = not result.field and isinstance(result.gold, list) and len(result.gold) > 1
    yield _plain("gold", as_shown(result.gold) or no_gold, words, "golds" if aliases else "")


def _claim_sections(result: Result, words: Words, blind: bool) -> Iterator[Section]:
    def pieces(place: str, text: str, passage: Span | None = None) -> list[Piece]:
        return [Piece(text, "")] if blind else marked(result, place, text, passage)

    if result.question:
        yield _plain("question", result.question, words)
    claim = pieces("claim", result.claim or words.say("review.blank"))
    yield Section("claim", words.say("review.claim"), claim)
    for citation in result.citations:
        yield Section("citation", words.say("review.citation"), pieces("citation", citation.text))
    if result.source:
        yield Section(
            "reference", words.say("review.reference"), pieces("reference", result.source)
        )
    passages = _own_passages(result) if blind else result.passages
    for passage in passages:
        before = [Piece("… ", "")] if passage.start else []
        after = [Piece(" …", "")] if _stops_short(passage) else []
        text = before + pieces("source", passage.text, passage) + after
        yield Section(
            "source", passage_place(words, passage, _NO_OPINION if blind else result), text
        )
    if not passages:
        yield _plain("source", words.say("review.no_source"), words)


def _stops_short(passage: Span) -> bool:
    """A result does not say how long its source is, but a long passage seldom ends on a word."""
    ends_on_a_word = passage.text[-1:].isalnum() or passage.text.endswith(",")
    return ends_on_a_word and len(passage.text) > _SHORT_PASSAGE and passage.part != "record"


def _own_passages(result: Result) -> list[Span]:
    """That a quote stands in a source which the claim does not cite is one of Lastro's findings."""
    found = [f.evidence for f in result.findings if f.kind == "quote_misattributed" and f.evidence]
    elsewhere = {(span.source, span.item, span.part) for span in found}
    own = [p for p in result.passages if (p.source, p.item, p.part) not in elsewhere]
    return own if any(passage.part != "record" for passage in own) else list(result.passages)
