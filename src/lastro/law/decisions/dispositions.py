"""Find the outcomes that a decision gives as its own, and those that a claim reports."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.facts.appeals import Appeal
from lastro.facts.outcomes import AppealOutcome, read_outcomes, votes_in
from lastro.facts.references.types import Case
from lastro.facts.rulings import LONGEST_RULING
from lastro.law.decisions.records import Decision
from lastro.results.types import Span
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue

# Where it starts in the original, and its words.
_Sentence = tuple[int, Folded]
_START = itemgetter(0)
# In characters: how soon an ementa's outcome comes in its sentence, and how long a ruling runs.
_NEARBY, _FAR = 160, 3000
_EARLIER = ("report", "appealed")


class Stated(NamedTuple):
    outcome: AppealOutcome
    span: Span
    vote: Span | None
    # Folded.
    sentence: str


def _stated(
    document: Document, at: int, folded: Folded, outcomes: list[AppealOutcome]
) -> list[Stated]:
    def span(start: int, end: int) -> Span:
        start, end = folded.span(start, end)
        return document.span(at + start, at + end)

    stated = []
    for outcome in outcomes:
        words = folded.text[outcome.start : outcome.end]
        start = outcome.start + len(words) - len(words.lstrip(" \t\r\n,;"))
        votes = (v for v in cue("VOTES_BY").finditer(folded.text) if votes_in(v[0]) & outcome.votes)
        vote = next((span(*found.span()) for found in votes), None)
        end = outcome.start + len(words.rstrip())
        stated.append(Stated(outcome, span(start, end), vote, folded.text))
    return stated


def _sentences(document: Document) -> Iterator[_Sentence]:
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


def _told(sentence: str) -> list[AppealOutcome]:
    verb = cue("HEADLINE|HAPPENED|PANEL_RULES").search(sentence)
    if verb is None or cue("(?:pel|n)[oa] BELOW|na origem").search(sentence):
        return []
    return [
        outcome
        for outcome in read_outcomes(sentence)
        if verb.start() < outcome.end
        and is_told_as_fact(sentence, outcome.end)
        and _is_of_an_appeal(outcome, sentence)
    ]


def _is_of_an_appeal(outcome: AppealOutcome, sentence: str) -> bool:
    named = outcome.appeal != Appeal() or cue(r"APPEAL|\w*provimento").search(sentence)
    return bool(named) or outcome.result in ("inquiry", "stayed")


@lru_cache(maxsize=64)
def own_outcomes(source: Document) -> list[Stated]:
    """The panel's ruling or else the judge's last words, and then the ementa's."""
    if (outline := source.outline) is None:
        return []
    by_section: dict[str | None, list[_Sentence]] = defaultdict(list)
    for at, folded in _sentences(source):
        # A ruling's sentence may be mostly about those whom it outvoted.
        rules = cue("PANEL_RULES|VOTES_AGAIN").search(folded.text)
        end = at + (1 if rules else len(folded.original))
        by_section[outline.section(at, end)].append((at, folded))
    untitled, ementa = by_section[None], by_section["ementa"]
    outvoted = [
        sentence for sentence in by_section["dissent"] if cue("MINUTES").match(sentence[1].text)
    ]
    heard = sorted([*by_section["ruling"], *untitled, *ementa, *outvoted], key=_START)
    ruling = _panel_ruling(source, heard)
    if ruling:
        before = [(at, folded) for at, folded in untitled if at < ruling[0].span.start]
        return ruling + _last_run(source, ementa or before, _headline)
    spoken = _judges_ruling(source, by_section["opinion"] or untitled)
    if spoken or by_section["opinion"]:
        return spoken + _last_run(source, ementa, _headline)
    return _last_run(source, ementa, _headline) or _last_run(source, untitled, _told)


def recorded_outcomes(record: Decision) -> tuple[list[Stated], list[list[Stated]]]:
    """The outcomes in a record's ruling, and those that its ementa and its opinion each repeat.

    With no ruling, the judge's last words stand for it, or else the ementa.
    """
    parts: dict[tuple[str | None, str | None], list[Stated]] = defaultdict(list)
    for document in record.documents():
        for stated in own_outcomes(document):
            parts[document.part, stated.span.section].append(stated)
    order = sorted(parts, key=lambda key: (key[0] != "ruling", key[1] != "ruling", "ementa" in key))
    first, *others = [parts[key] for key in order] or [[]]
    return first, others


@lru_cache(maxsize=64)
def earlier_outcomes(source: Document) -> list[Stated]:
    """Those of the relatório and of the ruling under appeal, "decisão que negou…" included."""
    found = []
    for at, folded in _sentences(source):
        text = cue("RELATIVE").sub(lambda word: ",".ljust(len(word[0])), folded.text)
        if source.span(at, at + len(folded.original)).section in _EARLIER:
            found += _stated(source, at, folded, read_outcomes(text))
    return [stated for stated in found if stated.span.section in _EARLIER]


def _panel_ruling(source: Document, sentences: list[_Sentence]) -> list[Stated]:
    """From "acordam" on. Each further vote may follow a list of the outvoted."""
    ruling: list[Stated] = []
    appeal, last = None, 0 if source.part == "ruling" else None
    goes_on = last is not None
    for at, folded in sentences:
        text, start = folded.text, 0
        vote = cue("VOTES_BY").search(text) if last is not None and at - last < _FAR else None
        if cue("MINUTES").match(text) and not cue("PANEL_RULES").search(text):
            if vote is None or ";" not in text[: vote.start()]:
                goes_on = False
                continue
            start = text.rindex(";", 0, vote.start())
        elif not (goes_on or vote or cue("PANEL_RULES").search(text)):
            continue
        outcomes = read_outcomes(" " * start + text[start:], appeal)
        goes_on, last = bool(outcomes), at + len(folded.original)
        appeal = outcomes[-1].appeal if outcomes else appeal
        ruling += _stated(source, at, folded, outcomes)
    return ruling


def _judges_ruling(source: Document, sentences: list[_Sentence]) -> list[Stated]:
    """An opinion's other outcomes are those of the decisions that it quotes."""
    end = _START(sentences[-1]) if sentences else 0
    closing = [(at, folded) for at, folded in sentences if end - at < _FAR]
    for name in ("CONCLUDES", "JUDGE_RULES"):
        starts = [n for n, (_, folded) in enumerate(closing) if cue(name).search(folded.text)]
        if starts:
            return [
                stated
                for n, (at, folded) in enumerate(closing[starts[-1] :])
                if not n or cue("JUDGE_RULES").search(folded.text) or _headline(folded.text)
                for stated in _stated(source, at, folded, read_outcomes(folded.text))
            ]
    return []


def _headline(sentence: str) -> list[AppealOutcome]:
    """ "4. Agravo interno não provido." """
    outcomes = read_outcomes(sentence) if cue("HEADLINE").match(sentence) else []
    return outcomes if outcomes and outcomes[0].start < _NEARBY else []


def _last_run(
    source: Document, sentences: list[_Sentence], read: Callable[[str], list[AppealOutcome]]
) -> list[Stated]:
    """The last sentences in a row that give outcomes: an ementa's headings tell of earlier ones."""
    run: list[Stated] = []
    for at, folded in reversed(sentences):
        outcomes = read(folded.text)
        if outcomes and _ends_a_precedent(source, at + len(folded.original)):
            outcomes = []
        if run and not outcomes:
            break
        run = _stated(source, at, folded, outcomes) + run
    return run


def _ends_a_precedent(source: Document, end: int) -> bool:
    """Whether a case's citation follows, as one does a quoted ementa, and then more text."""
    following = source.text[end : end + 12]
    cited = source.facts_touching(end, end + len(following)) if "(" in following else []
    if not any(isinstance(fact, Case) for fact in cited):
        return False
    return any(map(str.isalpha, source.text[end:].partition(")")[2]))
