"""Questions on the figures of a call, a results release or a filing."""

from collections.abc import Iterator

from lastro.documents.document import Document
from lastro.experiments.questions.results.cells import cell_figures
from lastro.experiments.questions.results.phrasing import phrase
from lastro.experiments.questions.results.prose import read_prose
from lastro.experiments.questions.results.reports import read_report
from lastro.experiments.questions.results.rivals import OtherAnswers
from lastro.experiments.questions.types import Candidate


def figure_candidates(document: Document) -> Iterator[Candidate]:
    """Yield a candidate for each figure that the document plainly names.

    These are never candidates: a bound ("over $5 million"), a figure under a condition or an
    exclusion, one that may belong to a segment that its clause does not name, and a cell that is
    negative or whose scale is in doubt. Where the period cannot be told and the measure has one
    figure, the question says "according to the document".
    """
    report = read_report(document)
    prose = read_prose(document, report)
    figures = [*prose.figures, *cell_figures(document, report)]
    named = {end: f for f in figures for end in f.statement.ends or (f.statement,)}
    seen: set[tuple[str, str]] = set()
    for figure in figures:
        question, names = phrase(figure, report)
        if figure.statement in prose.of_a_part or (question, figure.gold) in seen:
            continue
        seen.add((question, figure.gold))
        statement, rivals = figure.statement, OtherAnswers(figure, named, prose.of_a_part, report)
        is_a_change = statement.role == "change"
        yield Candidate(
            question,
            figure.gold,
            statement.fact.kind,
            document.text[slice(*document.sentences[statement.sentence])],
            # A table has a subject for several periods, and one question on it is enough.
            (
                str(is_a_change),
                *sorted(figure.terms),
                "" if figure.ask == "cell" else str(figure.period),
            ),
            names,
            rivals.relevance,
            figure.is_ambiguous or (figure.ask != "cell" and rivals.exist()),
            figure.rank,
        )
