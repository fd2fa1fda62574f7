"""What a reviewer is shown of an item. A blind card holds nothing of Lastro's opinion."""

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from lastro.facts.references.types import Case
from lastro.files.labels.items import LABELS, Kind, SampleItem
from lastro.grading.graded import GradeResult, as_shown
from lastro.languages import table
from lastro.law.decisions.records import citable
from lastro.law.statutes.articles import read_provision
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
# The findings whose evidence is a text that the claim does not cite.
_FOUND_ELSEWHERE = ("quote_misattributed", "unknown_decision")


class CardSection(msgspec.Struct, frozen=True):
    """One text of a card. A `notice` stands in place of a source, and is none."""

    role: Role
    heading: str
    pieces: list[Piece]
    notice: bool = False

    @property
    def text(self) -> str:
        """Its words, without highlights."""
        return "".join(piece.text for piece in self.pieces)


class ReviewCard(msgspec.Struct, frozen=True, omit_defaults=True):
    """An item's texts, and what is asked of them."""

    sections: list[CardSection]
    question: str
    kind: Kind
    # Opens the keys of the messages that explain its labels, where they have such a variant.
    prefix: str = ""
    # Each relation that the item has, as a question.
    relations: dict[str, str] = {}
    # Lastro's verdict, then its reasons.
    opinion: tuple[str, ...] = ()


def card_of(item: SampleItem, words: Words, blind: bool, whole: WholeSources) -> ReviewCard:
    """The item's card, with the whole of each source that `whole` has."""
    result, say = item.result, words.say
    if isinstance(result, GradeResult):
        reasons = (say(f"reasons.{reason}") for reason in result.reasons)
        opinion = () if blind else (say(f"grade.{item.verdict}"), *reasons)
        sections = list(_answer_sections(result, words))
        return ReviewCard(sections, say("review.ask_answer"), item.kind, opinion=opinion)
    findings = (f"{say(f'kinds.{f.kind}')}: {f.message}" for f in result.findings)
    opinion = () if blind else (say(item.verdict), *findings)
    sections = [*_claim_sections(result, words, blind), *_source_sections(result, words, blind)]
    for text in whole.behind(_own_passages(result)):
        place = passage_place(words, replace(text, page=None), _NO_OPINION)
        heading = f"{say('review.whole')} · {place}"
        sections.append(CardSection("whole", heading, [Piece(text.text, "")]))
    prefix = _prefix(result)
    question = say(f"review.{prefix}ask_claim{'_quoted' if result.citations else ''}")
    relations = relation_questions(item, words)
    return ReviewCard(sections, question, item.kind, prefix, relations, opinion)


def label_meanings(item: SampleItem, words: Words) -> dict[str, str]:
    """Each label that the item may be given, and what it means."""
    prefix = _prefix(item.result)
    said = table(words.lang, "messages/review")
    return {
        label: said.get(f"{prefix}means_{label}") or said[f"means_{label}"]
        for label in LABELS[item.kind]
    }


def relation_questions(item: SampleItem, words: Words) -> dict[str, str]:
    """Each relation that the item has, as the question that it is asked by."""
    prefix = _prefix(item.result)
    return {name: words.say(f"review.{prefix}{name}") for name in relations_of(item)}


def relations_of(item: SampleItem) -> tuple[str, ...]:
    """The relations that can be labelled apart: all three if the claim has a citation."""
    if isinstance(item.result, GradeResult):
        return ()
    return RELATIONS if item.result.citations else ("claim_source",)


def _prefix(result: Result | GradeResult) -> str:
    """The opening of its messages' keys: one that cites the law is put in a lawyer's words."""
    if isinstance(result, GradeResult):
        return ""
    is_legal = result.is_of_a_brief or any(passage.part for passage in result.passages)
    if not (is_legal or result.has_a_source) and result.source:
        is_legal = bool(citable(result.source) or read_provision(result.source))
    return "law_" if is_legal else ""


def _plain(role: Role, text: str, words: Words, heading: str = "") -> CardSection:
    return CardSection(role, words.say(f"review.{heading or role}"), [Piece(text, "")])


def _answer_sections(result: GradeResult, words: Words) -> Iterator[CardSection]:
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


def _claim_sections(result: Result, words: Words, blind: bool) -> Iterator[CardSection]:
    def section(role: Role, text: str) -> CardSection:
        pieces = [Piece(text, "")] if blind else marked(result, role, text)
        return CardSection(role, words.say(f"review.{_prefix(result)}{role}"), pieces)

    if result.question:
        yield _plain("question", result.question, words)
    yield section("claim", result.claim or words.say("review.blank"))
    yield from (section("citation", citation.text) for citation in result.citations)
    if result.source:
        yield section("reference", result.source)


def _source_sections(result: Result, words: Words, blind: bool) -> Iterator[CardSection]:
    own = _own_passages(result)
    if lack := _what_is_missing(result, own):
        notice = words.say(f"review.{lack}", name=result.source or "")
        yield CardSection("source", words.say("review.source"), [Piece(notice)], notice=True)
    for passage in own + ([] if blind else [p for p in result.passages if p not in own]):
        text = [Piece(passage.text)] if blind else marked(result, "source", passage.text, passage)
        before = [Piece("… ")] if passage.start else []
        after = [Piece(" …")] if _stops_short(passage) else []
        place = passage_place(words, passage, _NO_OPINION if blind else result)
        heading = place if passage in own else words.say("review.not_cited", place=place)
        yield CardSection("source", heading, before + text + after)


def _what_is_missing(result: Result, own: Sequence[Span]) -> str | None:
    """The key of the message that says what the card cannot show, if there is any such thing."""
    parts = {passage.part for passage in own} - {"record"}
    if not own:
        return "not_in_the_index" if _prefix(result) and not result.has_a_source else "no_source"
    if not parts:
        return "only_the_record"
    if any(finding.kind == "unknown_decision" for finding in result.findings):
        return "some_not_in_the_index"
    cited = citable(result.source or "") if parts == {"wording"} else ()
    return "only_its_tema" if cited and all(isinstance(one, Case) for one in cited) else None


def _stops_short(passage: Span) -> bool:
    """A result does not say how long its source is, but a long passage seldom ends on a word."""
    ends_on_a_word = passage.text[-1:].isalnum() or passage.text.endswith(",")
    return ends_on_a_word and len(passage.text) > _SHORT_PASSAGE and passage.part != "record"


def _own_passages(result: Result) -> list[Span]:
    """The passages of what the claim cites. That a quote stands elsewhere is a finding."""
    if not result.has_a_source:
        return [passage for passage in result.passages if passage.part == "record"]
    found = [f.evidence for f in result.findings if f.kind in _FOUND_ELSEWHERE and f.evidence]
    elsewhere = {(span.source, span.item, span.part) for span in found}
    own = [p for p in result.passages if (p.source, p.item, p.part) not in elsewhere]
    # The numbered passages of a row are all its own, whichever of them its marker names.
    return own or [passage for passage in result.passages if passage.item is not None]
