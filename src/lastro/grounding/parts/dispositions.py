"""Find the outcomes that a decision gives as its own, and those that a claim reports."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lastro.facts.appeals import Appeal
from lastro.facts.outcomes import Outcome, read_outcomes, votes_in
from lastro.facts.references.types import Case
from lastro.facts.rulings import LONGEST_RULING
from lastro.grounding.document import Document
from lastro.grounding.parts.outline import OTHER_VOICES
from lastro.grounding.results import Span
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue

# An ementa's outcome starts this soon in its sentence, in characters.
_LONGEST_HEADLINE = 160


class Stated(NamedTuple):
    outcome: Outcome
    span: Span
    vote: Span | None
    # Folded.
    sentence: str


def _stated(document: Document, at: int, folded: Folded, outcomes: list[Outcome]) -> list[Stated]:
    def span(start: int, end: int) -> Span:
        start, end = folded.span(start, end)
        return document.span(at + start, at + end)

    stated = []
    for outcome in outcomes:
        words = folded.text[outcome.start : outcome.end]
        start = outcome.start + len(words) - len(words.lstrip())
        votes = (v for v in cue("VOTES_BY").finditer(folded.text) if votes_in(v[0]) & outcome.votes)
        vote = next((span(*found.span()) for found in votes), None)
        end = outcome.start + len(words.rstrip())
        stated.append(Stated(outcome, span(start, end), vote, folded.text))
    return stated


def _sentences(document: Document) -> Iterator[tuple[int, Folded]]:
    for start, end in document.sentences:
        yield start, Folded(document.text[start : min(end, start + LONGEST_RULING)])


def reported_outcomes(claim: Document) -> list[Stated]:
    return [
        s
        for at, folded in _sentences(claim)
        for s in _stated(claim, at, folded, _told(folded.text))
    ]


def is_told_as_fact(sentence: str, end: int) -> bool:
    """Whether what ends there is this court's deed, and no rule, request or earlier ruling."""
    return not cue("NOT_A_FACT|BELOW|BY_THE_COURT_BELOW|BY_A_MINORITY").search(sentence, 0, end)


def _told(sentence: str) -> list[Outcome]:
    headline = cue("HEADLINE").match(sentence)
    if not (headline or cue("HAPPENED|PANEL_RULES").search(sentence)):
        return []
    if cue("(?:pel|n)[oa] BELOW|na origem").search(sentence):
        return []
    return [
        o
        for o in read_outcomes(sentence)
        if is_told_as_fact(sentence, o.end) and _is_of_an_appeal(o, sentence)
    ]


def _is_of_an_appeal(outcome: Outcome, sentence: str) -> bool:
    named = outcome.appeal != Appeal() or cue(r"APPEAL|\w*provimento").search(sentence)
    return bool(named) or outcome.result == "inquiry"


@lru_cache(maxsize=64)
def own_outcomes(source: Document) -> list[Stated]:
    """The panel's ruling and the ementa's last words; failing a ruling, the opinion's."""
    if source.outline is None:
        return []
    ruling: list[Stated] = []
    # For each other section, its last run of sentences that rule, and where that run ended.
    runs: dict[str | None, tuple[int, list[Stated]]] = {}
    appeal, in_ruling, spoke = None, False, False
    for number, (at, folded) in enumerate(_sentences(source)):
        text, end = folded.text, at + len(folded.original)
        section = source.outline.section(at, end)
        if section in OTHER_VOICES:
            continue
        by_the_panel = section != "opinion" and cue("PANEL_RULES").search(text) is not None
        minutes = cue("MINUTES").match(text) is not None
        in_ruling = by_the_panel or (not minutes and (section == "ruling" or in_ruling))
        if in_ruling:
            outcomes = read_outcomes(text, appeal)
            in_ruling = bool(outcomes)
            appeal = outcomes[-1].appeal if outcomes else appeal
            ruling += _stated(source, at, folded, outcomes)
            continue
        last, run = runs.get(section, (-2, []))
        goes_on = number == last + 1
        if section != "ementa" and cue("JUDGE_RULES|CONCLUDES").search(text):
            goes_on = goes_on and spoke
            outcomes = read_outcomes(text)
            spoke = spoke or bool(outcomes)
        elif (section == "opinion" or spoke) and not goes_on:
            continue  # Other outcomes in an opinion are those of the precedents that it quotes.
        elif minutes or section == "ruling" or _ends_a_precedent(source, end):
            continue
        elif section is None:
            outcomes = _told(text)
        else:
            outcomes = read_outcomes(text) if cue("HEADLINE").match(text) else []
            outcomes = outcomes if outcomes and outcomes[0].start < _LONGEST_HEADLINE else []
        if outcomes:
            runs[section] = number, (run if goes_on else []) + _stated(source, at, folded, outcomes)
    closing = {section: run for section, (_, run) in runs.items()}
    summary = closing.get("ementa", []) + ([] if "opinion" in closing else closing.get(None, []))
    return (ruling or closing.get("opinion", [])) + summary


def _ends_a_precedent(source: Document, end: int) -> bool:
    """Whether another case's citation follows, as one does a quoted ementa."""
    following = source.text[end : end + 12]
    cited = source.facts_touching(end, end + len(following)) if "(" in following else []
    rest = len(source.text) - end
    return any(isinstance(fact, Case) for fact in cited) and rest > 2 * _LONGEST_HEADLINE
