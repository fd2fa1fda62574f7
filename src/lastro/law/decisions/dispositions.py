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


class StatedOutcome(NamedTuple):
    """An outcome, with where it and its vote stand in a document."""

    outcome: AppealOutcome
    span: Span
    vote: Span | None
    # Folded.
    sentence: str


def _stated(
    document: Document, at: int, folded: Folded, outcomes: list[AppealOutcome]
) -> list[StatedOutcome]:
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
        stated.append(StatedOutcome(outcome, span(start, end), vote, folded.text))
    return stated


def _sentences(document: Document) -> Iterator[_Sentence]:
    for start, end in document.sentences:
        yield start, Folded(document.text[start : min(end, start + LONGEST_RULING)])


def reported_outcomes(claim: Document) -> list[StatedOutcome]:
    """The outcomes that a claim tells as what this court did."""
    return [
        s
        for at, folded in _sentences(claim)
        for s in _stated(claim, at, folded, _outcomes_told_as_fact(folded.text))
    ]


def is_told_as_fact(sentence: str, end: int) -> bool:
    """Whether what ends there is this court's deed, and no rule, request or earlier ruling."""
    return not cue("NOT_A_FACT|BELOW|BY_THE_COURT_BELOW|BY_A_MINORITY").search(sentence, 0, end)


def _outcomes_told_as_fact(sentence: str) -> list[AppealOutcome]:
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
def own_outcomes(source: Document) -> list[StatedOutcome]:
    """The outcomes in the panel's ruling, or else the judge's last words; then the ementa's."""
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
    candidates = sorted([*by_section["ruling"], *untitled, *ementa, *outvoted], key=_START)
    ruling = _panel_ruling(source, candidates)
    if ruling:
        before = [(at, folded) for at, folded in untitled if at < ruling[0].span.start]
        return ruling + _last_run(source, ementa or before, _headline)
    of_the_judge = _judges_ruling(source, by_section["opinion"] or untitled)
    if of_the_judge or by_section["opinion"]:
        return of_the_judge + _last_run(source, ementa, _headline)
    return _last_run(source, ementa, _headline) or _last_run(
        source, untitled, _outcomes_told_as_fact
    )


def recorded_outcomes(record: Decision) -> tuple[list[StatedOutcome], list[list[StatedOutcome]]]:
    """The outcomes in a record's ruling, and those that its ementa and its opinion each repeat.

    With no ruling, the judge's last words stand for it, or else the ementa.
    """
    parts: dict[tuple[str | None, str | None], list[StatedOutcome]] = defaultdict(list)
    for document in record.documents():
        for stated in own_outcomes(document):
            parts[document.part, stated.span.section].append(stated)
    order = sorted(parts, key=lambda key: (key[0] != "ruling", key[1] != "ruling", "ementa" in key))
    if not order:
        return [], []
    return parts[order[0]], [parts[key] for key in order[1:]]


@lru_cache(maxsize=64)
def earlier_outcomes(source: Document) -> list[StatedOutcome]:
    """The outcomes in the relatório and the ruling under appeal: "decisão que negou…"."""
    found = []
    for at, folded in _sentences(source):
        text = cue("RELATIVE").sub(lambda word: ",".ljust(len(word[0])), folded.text)
        if source.span(at, at + len(folded.original)).section in _EARLIER:
            found += _stated(source, at, folded, read_outcomes(text))
    return [stated for stated in found if stated.span.section in _EARLIER]


def _panel_ruling(source: Document, sentences: list[_Sentence]) -> list[StatedOutcome]:
    """From "acordam" on. Each further vote may follow a list of the outvoted."""
    ruling: list[StatedOutcome] = []
    appeal = None
    goes_on = source.part == "ruling"
    # Where the ruling's last sentence so far ends.
    last = 0 if goes_on else None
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


def _judges_ruling(source: Document, sentences: list[_Sentence]) -> list[StatedOutcome]:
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
    """The outcomes of an ementa's item that opens with one: "4.

    Agravo interno não provido."
    """
    outcomes = read_outcomes(sentence) if cue("HEADLINE").match(sentence) else []
    return outcomes if outcomes and outcomes[0].start < _NEARBY else []


def _last_run(
    source: Document, sentences: list[_Sentence], read: Callable[[str], list[AppealOutcome]]
) -> list[StatedOutcome]:
    """The last sentences in a row that give outcomes: an ementa's headings tell of earlier ones."""
    run: list[StatedOutcome] = []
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
