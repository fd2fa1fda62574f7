"""A checked claim as an example on a page."""

from collections.abc import Iterator
from typing import get_args

from lastro.report.cards import Card, Piece, Text, carried_fields, highlighted
from lastro.report.claim_marks import marked, marks_of_cells, spans_in
from lastro.report.examples import Facet, Tags
from lastro.report.tables import Label
from lastro.report.tones import tone_of, tone_of_finding
from lastro.report.words import Words
from lastro.results.answers import PASSING, severity
from lastro.results.messages import scale_note, written
from lastro.results.types import (
    FINDING_KINDS,
    RELATIONS,
    VERDICTS,
    Finding,
    Meaning,
    Result,
    Span,
    TableExcerpt,
)


def claim_tags(result: Result) -> Tags:
    """Its verdict, its kinds of finding and the judge's ruling, for the page's menus."""
    tags: Tags = (("verdict", result.verdict or "error"),)
    if result.findings:
        tags += tuple(sorted({("finding", finding.kind) for finding in result.findings}))
    return (*tags, ("meaning", result.meaning)) if result.meaning else tags


def needs_attention(result: Result) -> bool:
    """Whether it has a fault, a doubt or an error, so that a page must list it."""
    is_clear = result.verdict in (*PASSING, "abstained") and not result.error
    return not is_clear or any(finding.kind == "cancelled" for finding in result.findings)


def claim_order(result: Result) -> tuple[int, int]:
    """A rank that puts the worst verdict first, and within it the gravest fault."""
    gravest = min((FINDING_KINDS.index(fault.kind) for fault in result.faults), default=0)
    return severity(result.verdict), gravest


def claim_facets(words: Words) -> dict[str, Facet]:
    """The menus over a list of claims."""
    say = words.say
    return {
        "verdict": Facet(say("page.verdict"), {name: say(name) for name in (*VERDICTS, "error")}),
        "finding": Facet(say("page.finding"), {k: say(f"kinds.{k}") for k in FINDING_KINDS}),
        "meaning": Facet(say("page.judge"), {m: say(f"page.judge_{m}") for m in get_args(Meaning)}),
    }


def claim_card(words: Words, result: Result) -> Card:
    """The claim and its citations beside the source, with the findings highlighted."""
    say = words.say
    badges = [Label(say(result.verdict or "error"), tone=tone_of(result.verdict))]
    if result.error:
        return Card(result.key, badges, remarks=[Label("", result.error)])
    if not result.claim and any(own.source is None for own in result.pages):
        return Card(result.key, badges, remarks=list(_remarks(words, result)))
    cites_case_law = result.is_of_a_brief or any(passage.part for passage in result.passages)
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
    for finding in result.findings:
        if finding.formula:
            yield _calculation(words, finding)


def _calculation(words: Words, finding: Finding) -> Text:
    """The formula, and under it where each operand stands."""
    pieces = [Piece(finding.formula or "", "fault" if finding.fault else "")]
    for span in finding.operands:
        in_the_answer = words.say("page.in_the_answer") if span.in_ != "source" else ""
        place = (
            " · ".join(filter(None, (span.row, span.column)))
            or in_the_answer
            or span.source
            or words.say("source")
        )
        pieces += Piece("\n"), Piece(written(span, words.lang, {}), "backing"), Piece(f" {place}")
    return Text(words.say("page.calculation"), pieces)


def _table(words: Words, result: Result, table: TableExcerpt) -> Text:
    say, marks = words.say, marks_of_cells(result, table)
    place = [table.source or say("source"), say("page.table") + scale_note(table.scale, words.lang)]
    place[1:1] = [say("findings.passage", number=table.item + 1)] if table.item is not None else []
    place += [say("page", number=table.page)] if table.page else []
    rows = [
        [
            Piece(row.label),
            *(Piece(cell[0], marks.get(cell[1], "")) if cell else Piece("") for cell in row.cells),
        ]
        for row in table.rows
    ]
    return Text(" · ".join(place), (), "source", [[Piece(""), *map(Piece, table.columns)], *rows])


def _source_texts(words: Words, result: Result) -> Iterator[Text]:
    yield from (_table(words, result, table) for table in result.tables)
    has_a_text = any(passage.part != "record" for passage in result.passages)
    if has_a_text and not result.has_a_source:
        yield Text(words.say("source"), [Piece(words.say("review.missing"))], "quiet")
    for passage in result.passages:
        spans = spans_in(passage, result)
        if result.tables and spans and all(span.row is not None for span in spans):
            continue  # Its cells are shown in their table.
        if passage.part == "record" and passage.text == passage.source and has_a_text:
            continue  # It has only the name that heads the text.
        pieces = marked(result, "source", passage.text, passage)
        opening = [Piece("…")] if passage.start else []
        may_be_cut = passage.start or passage.part == "wording"
        closing = [Piece("…")] if may_be_cut and passage.text[-1:].isalnum() else []
        place = passage_place(words, passage, result)
        if not result.has_a_source and passage.part != "record":
            place = words.say("review.not_cited", place=place)
        yield Text(place, opening + pieces + closing, "source", url=passage.url)
    if not result.passages and result.verdict != "abstained":
        yield Text(words.say("source"), [Piece(words.say("no_passage"))], "quiet")


def passage_place(words: Words, passage: Span, result: Result) -> str:
    """A passage's heading: its source, its section or part, and its page."""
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
        unread = result.verdict == "matched" and relation != "citation_source"
        told = words.say("page.figures_only" if unread and standing == "holds" else standing)
        yield Label(words.say(relation), told, "bad" if standing == "fails" else None)
