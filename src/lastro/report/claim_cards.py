"""A checked claim as an example on a page."""

from collections.abc import Iterator
from typing import get_args

from lastro.report.cards import Card, Piece, Text, carried_fields, highlighted
from lastro.report.claim_marks import marked, spans_in
from lastro.report.examples import Facet, Tags
from lastro.report.tables import Label
from lastro.report.tones import tone_of, tone_of_finding
from lastro.report.words import Words
from lastro.results.types import FINDING_KINDS, RELATIONS, VERDICTS, Meaning, Result, Span

_WORST_FIRST = (None, "unsupported", "unverified", "matched", "supported", "abstained")


def claim_tags(result: Result) -> Tags:
    tags: Tags = (("verdict", result.verdict or "error"),)
    if result.findings:
        tags += tuple(sorted({("finding", finding.kind) for finding in result.findings}))
    return (*tags, ("meaning", result.meaning)) if result.meaning else tags


def claim_order(result: Result) -> tuple[int, int]:
    gravest = min((FINDING_KINDS.index(fault.kind) for fault in result.faults), default=0)
    return _WORST_FIRST.index(result.verdict), gravest


def claim_facets(words: Words) -> dict[str, Facet]:
    say = words.say
    return {
        "verdict": Facet(say("page.verdict"), {name: say(name) for name in (*VERDICTS, "error")}),
        "finding": Facet(say("page.finding"), {k: say(f"kinds.{k}") for k in FINDING_KINDS}),
        "meaning": Facet(say("page.judge"), {m: say(f"page.judge_{m}") for m in get_args(Meaning)}),
    }


def claim_card(words: Words, result: Result) -> Card:
    say = words.say
    badges = [Label(say(result.verdict or "error"), tone=tone_of(result.verdict))]
    if result.error:
        return Card(result.key, badges, remarks=[Label("", result.error)])
    cites_case_law = bool(result.position) or any(passage.part for passage in result.passages)
    caption = [] if cites_case_law or not result.source else [result.source]
    if result.position and result.position.page:
        caption.append(say("page", number=result.position.page))
    return Card(
        result.key,
        badges,
        " · ".join(caption),
        list(_remarks(words, result)),
        list(_own_texts(words, result, cites_case_law)),
        list(_source_texts(words, result)),
        footer=[*_standings(words, result), *carried_fields(result.meta)],
    )


def _remarks(words: Words, result: Result) -> Iterator[Label]:
    say = words.say
    for finding in result.findings:
        tone = tone_of_finding(finding.kind, finding.fault)
        yield Label(say(f"kinds.{finding.kind}"), finding.message, tone)
    if result.meaning:
        ruling = say(f"page.judge_{result.meaning}")
        if result.score is not None:
            ruling = say("page.scored", ruling=ruling, score=words.decimal(result.score, 2))
        yield Label(say("page.judge"), ruling)
    elif result.verdict == "matched":
        yield Label("", say("page.only_matched"))


def _own_texts(words: Words, result: Result, cites_case_law: bool) -> Iterator[Text]:
    say = words.say
    if result.question:
        yield Text(say("question"), highlighted(result.question), "quiet")
    if cites_case_law and result.source:
        yield Text(say("reference"), marked(result, "reference", result.source))
    if not result.claim:
        yield Text(say("claim"), [Piece(say("no_claims"))], "quiet")
    elif not (result.position and result.position.claim in result.position.quotes):
        yield Text(say("claim"), marked(result, "claim", result.claim))
    for citation in result.citations:
        yield Text(say("citation"), marked(result, "citation", citation.text))


def _source_texts(words: Words, result: Result) -> Iterator[Text]:
    for passage in result.passages:
        pieces = marked(result, "source", passage.text, passage)
        opening = [Piece("…")] if passage.start else []
        closing = [Piece("…")] if passage.start and passage.text[-1:].isalnum() else []
        yield Text(passage_place(words, passage, result), opening + pieces + closing, "source")
    if not result.passages and result.verdict != "abstained":
        yield Text(words.say("source"), [Piece(words.say("no_passage"))], "quiet")


def passage_place(words: Words, passage: Span, result: Result) -> str:
    say = words.say
    parts = [passage.source or say("source")]
    if passage.item is not None:
        parts.append(say("findings.passage", number=passage.item + 1))
    if sections := dict.fromkeys(s.section for s in spans_in(passage, result) if s.section):
        parts += (say(f"decisions.{section}") for section in sections)
    elif passage.part:
        parts.append(say("whole_text" if passage.part == "text" else passage.part))
    if passage.page:
        parts.append(say("page", number=passage.page))
    return " · ".join(parts)


def _standings(words: Words, result: Result) -> Iterator[Label]:
    for relation in RELATIONS if result.verdict != "abstained" else ():
        standing = getattr(result.relations, relation)
        yield Label(
            words.say(relation), words.say(standing), "bad" if standing == "fails" else None
        )
