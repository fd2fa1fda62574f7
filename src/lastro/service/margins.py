"""A checked text in rows: a paragraph with its claims marked, and beside it a note on each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lastro.report.briefs import brief_report
from lastro.report.cards import Card, Piece
from lastro.report.claim_cards import claim_card
from lastro.report.claim_marks import marked
from lastro.report.tones import Tone, tone_of
from lastro.report.words import Words
from lastro.results.answers import severity
from lastro.results.messages import excerpt, written
from lastro.results.types import Finding, Result
from lastro.service.look_up_entries import shortened

# A blank line, or a line's end that is a sentence's too. A PDF ends its lines anywhere.
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.:;!?)”\"|])[ \t]*\r?\n")
# Faults whose evidence is what belongs in the place of the faulty words.
_REPLACEABLE = ("wrong_value", "wrong_unit", "wrong_reference", "wrong_metadata")
_LONGEST_REPLACEMENT, _LONGEST_QUOTE = 80, 300


class TextSegment(NamedTuple):
    """Some of the text: a claim, a citation, a citation's quote, or what lies between them."""

    pieces: Sequence[Piece]
    result: Result | None = None
    # The tone of the verdict that is written after it, if one is.
    tone: Tone | None = None


class MarginNote(NamedTuple):
    """What stands in the margin for one result."""

    result: Result
    tone: Tone
    card: Card
    corrections: Sequence[str]
    # What it may have meant to cite: each name, and its text.
    suggestions: Sequence[tuple[str, str]]


class AnnotatedParagraph(NamedTuple):
    """A paragraph, and the notes on what it claims."""

    stretches: list[TextSegment]
    notes: list[MarginNote]


def beside_the_text(
    words: Words, text: str, results: Sequence[Result], wording_of: Callable[[str], str]
) -> list[AnnotatedParagraph]:
    """All the text, and a note for every result. Those with no place in it come first.

    `wording_of` gives the text of a súmula, a tema or an article that a finding suggests.
    """
    rows, placed = [AnnotatedParagraph([], [])], set()
    for stretch in _stretches(text, results):
        if stretch.result is None:
            first, *others = _PARAGRAPH_END.split(stretch.pieces[0].text)
            rows[-1].stretches.append(TextSegment([Piece(first)]))
            rows += (AnnotatedParagraph([TextSegment([Piece(text)])], []) for text in others)
            continue
        rows[-1].stretches.append(stretch)
        if stretch.tone:
            rows[-1].notes.append(_note(words, stretch.result, wording_of))
            placed.add(stretch.result.key)
    rows[0].notes[:0] = (_note(words, r, wording_of) for r in results if r.key not in placed)
    return [
        row
        for row in rows
        if row.notes
        or any(piece.text.strip() for segment in row.stretches for piece in segment.pieces)
    ]


def tally(results: Sequence[Result]) -> list[tuple[str, Tone, int]]:
    """How many results have each verdict, the worst first."""
    counts = Counter(result.verdict for result in results)
    return [
        (verdict or "error", tone_of(verdict), counts[verdict])
        for verdict in sorted(counts, key=severity)
    ]


def _stretches(text: str, results: Sequence[Result]) -> Iterator[TextSegment]:
    if any(result.is_of_a_brief for result in results):
        for piece in brief_report(text, results).pieces:
            yield TextSegment([Piece(piece.text, piece.mark)], piece.result, piece.tone)
        return
    at = 0
    for result in results:
        if result.position and result.position.claim[0] >= at:
            start, end = result.position.claim
            yield TextSegment([Piece(text[at:start])])
            yield TextSegment(
                marked(result, "claim", text[start:end]), result, tone_of(result.verdict)
            )
            at = end
    yield TextSegment([Piece(text[at:])])


def _note(words: Words, result: Result, wording_of: Callable[[str], str]) -> MarginNote:
    corrections = (fix for fault in result.faults for fix in _corrections(words, fault))
    names = dict.fromkeys(name for fault in result.faults for name in fault.suggestions)
    return MarginNote(
        result,
        tone_of(result.verdict),
        claim_card(words, result),
        list(dict.fromkeys(corrections)),
        [(name, shortened(wording_of(name), _LONGEST_QUOTE)) for name in names],
    )


def _corrections(words: Words, fault: Finding) -> Iterator[str]:
    """Only what the source itself settles. Nothing is guessed."""
    say, found = words.say, fault.evidence
    if fault.suggestions:
        yield say("serve.fix_suggested")
    elif not found:
        return
    elif fault.kind in ("quote_altered", "quote_clipped"):
        right = " ".join(found.text.split())
        is_short = fault.differences and len(right) <= _LONGEST_QUOTE
        yield say("serve.fix_short_quote", right=right) if is_short else say("serve.fix_quote")
    elif fault.kind == "quote_misattributed" and found.source:
        yield say("serve.fix_source", name=found.source)
    elif (
        fault.kind in _REPLACEABLE
        and not (fault.formula or fault.sentences or found.text == fault.span.text)
        and max(len(found.text), len(fault.span.text)) <= _LONGEST_REPLACEMENT
    ):
        right = written(found, words.lang, {})
        yield say("serve.fix_words", said=excerpt(fault.span.text), right=right)
