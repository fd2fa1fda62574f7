"""Questions on what a decision held: how the appeal ended, and the theses that it lays down."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from lastro.documents.document import Document
from lastro.documents.negation import listed
from lastro.experiments.questions.decisions.reading import AskedDecision, decision_words, one_line
from lastro.experiments.questions.evidence import sentences_giving
from lastro.experiments.questions.types import Candidate
from lastro.facts.appeals import ADMITTED
from lastro.facts.references.types import CourtStatement
from lastro.facts.rulings import read_rulings
from lastro.law.decisions.dispositions import own_outcomes
from lastro.text.folding import fold

# In words: a shorter thesis says too little, and a longer one too much to be graded.
_SHORTEST_THESIS, _LONGEST_THESIS = 8, 45
_MOST_HEADNOTES, _MOST_THESES = 4, 8


def outcome(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on how the appeal ended, if there is one and the whole decision agrees."""
    said = decision_words()["outcomes"]
    ends = [
        (stated, text)
        for text in decision.texts
        for stated in own_outcomes(text)
        if stated.outcome.result not in ADMITTED
    ]
    results = {stated.outcome.result for stated, _ in ends}
    if len(results) != 1 or any(stated.outcome.limited for stated, _ in ends):
        return
    appeals = [stated.outcome.appeal for stated, _ in ends]
    appeal = max(appeals, key=lambda own: len(own.remedy))
    kind = next((name for name in said["appeals"] if name in appeal.remedy), "unnamed")
    golds = said["clarification" if kind == "clarification" else "results"]
    if gold := golds.get(results.pop()):
        cited = [text.text[slice(*text.sentence_at(stated.span.start))] for stated, text in ends]
        parties = {own.party for own in appeals} - {None}
        yield decision.ask_in_words(
            decision_words()["asking"]["outcome"],
            gold,
            "outcome",
            cited,
            ambiguous=len(parties) > 1 or not all(own.may_be(appeal) for own in appeals),
            appeal=said["appeals"][kind],
        )


def theses(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield questions on the theses under an ementa's headnotes, and those of quoted temas."""
    asking = decision_words()["asking"]
    for text in decision.texts:
        found = [("thesis", *own) for own in _under_headnotes(text)][:_MOST_THESES]
        found += [("thesis_of", *own) for own in _of_temas(text)][:_MOST_THESES]
        for template, subject, thesis in found:
            cited = [
                own.text[slice(*span)]
                for own in decision.texts
                for span in sentences_giving(own, thesis)
            ]
            ambiguous = any(other[1] == subject and other[2] != thesis for other in found)
            if cited:
                yield decision.ask_in_words(
                    asking[template], thesis, "thesis", cited, ambiguous=ambiguous, subject=subject
                )


def _under_headnotes(text: Document) -> Iterator[tuple[str, str]]:
    """Headnotes in capitals, and the one sentence between them and the next."""
    outline = text.outline
    spans = [s for s in text.sentences if outline and outline.section(*s) == "ementa"]
    runs = [list(run) for _, run in groupby(spans, key=lambda s: text.text[slice(*s)].isupper())]
    for headnotes, body in pairwise(runs):
        said = [span for span in body if not _is_a_result(text, span)]
        written = [one_line(text.text[slice(*span)]) for span in headnotes]
        if len(said) == 1 and written[0].isupper() and (thesis := _as_a_thesis(text, *said[0])):
            subjects = [own for own in written if not _answers(own, text)]
            if 0 < len(subjects) <= _MOST_HEADNOTES:
                yield ". ".join(subjects), thesis


def _is_a_result(text: Document, span: tuple[int, int]) -> bool:
    written = text.text[slice(*span)]
    return len(written.split()) < _SHORTEST_THESIS and bool(read_rulings(written))


def _answers(headnote: str, text: Document) -> bool:
    """Whether it tells how its subject was decided, or names no subject."""
    folded = fold(headnote)
    return (
        folded in listed("answers")
        or bool(re.search(decision_words()["answering"], folded) or read_rulings(headnote))
        or bool(Document(headnote, fallback=text.scan.language).facts)
    )


def _of_temas(text: Document) -> Iterator[tuple[str, str]]:
    """A tema, and the thesis that is quoted as its own."""
    for tema in text.facts:
        if isinstance(tema, CourtStatement) and tema.kind == "tema" and not tema.item:
            quoted = re.compile(decision_words()["quoted_thesis"]).match(text.text, tema.end)
            named = text.facts_touching(tema.end, quoted.start(1)) if quoted else []
            is_alone = not any(isinstance(other, CourtStatement) for other in named)
            if quoted and is_alone and (thesis := _as_a_thesis(text, *quoted.span(1))):
                yield tema.value, thesis


def _as_a_thesis(text: Document, start: int, end: int) -> str | None:
    """Its words, if they stand alone. One with a fact in it would be graded by that fact."""
    thesis = one_line(text.text[start:end])
    has_facts = any(not getattr(f, "doubtful", False) for f in text.facts_touching(start, end))
    fits = _SHORTEST_THESIS <= len(thesis.split()) <= _LONGEST_THESIS
    refers_back = re.search(decision_words()["anaphoric"], fold(thesis))
    return thesis if fits and not (has_facts or refers_back) else None
