"""The documents to ask about, in a seeded order, each with its candidates."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from lastro._errors import InputError
from lastro.corpus.headings import own_numbers
from lastro.corpus.index import Index
from lastro.documents.document import Document
from lastro.experiments.questions.decisions import authorities, holdings
from lastro.experiments.questions.decisions.grounds import grounds
from lastro.experiments.questions.decisions.particulars import particulars
from lastro.experiments.questions.decisions.reading import AskedDecision, decision_words
from lastro.experiments.questions.results.figures import figure_candidates
from lastro.experiments.questions.types import Candidate, Source
from lastro.facts.references.types import Case
from lastro.files.documents import DOCUMENT_SUFFIXES
from lastro.files.folder import SourceFolder
from lastro.files.inputs import Input
from lastro.law.decisions.metadata import day_first
from lastro.law.decisions.precedents import Versions, resolve
from lastro.law.decisions.records import Decision, citable


def open_sources(
    folder: Path | None, index: Path | None, language: str | None, seed: int, *inputs: Input
) -> Iterator[Source | InputError]:
    """Each document, or the reason why it cannot be read. `inputs` are no documents."""
    if folder and not index:
        return from_folder(folder, language, seed, *inputs)
    if index and not folder:
        return from_index(index, seed)
    raise InputError("questions.one_source")


def from_folder(
    path: Path, language: str | None, seed: int, *inputs: Input
) -> Iterator[Source | InputError]:
    """Yield each document of a folder, or why it cannot be read. Other files are passed over.

    A file in Portuguese is a decision when its heading, or else its name, has a case number.
    """
    folder = SourceFolder(path).without(*inputs)
    names = [name for name in folder if PurePosixPath(name).suffix.lower() in DOCUMENT_SUFFIXES]
    if not names:
        raise InputError("questions.no_documents").at(str(path))
    for name in _shuffled(names, seed):
        try:
            document = folder.open(name, language)
        except InputError as error:
            yield error
            continue
        own = _own_cases(name, document) if document.scan.language == "pt" else []
        candidates = _on_a_decision(own, [document]) if own else figure_candidates(document)
        yield Source(name, [document], list(candidates))


def from_index(path: Path, seed: int) -> Iterator[Source]:
    """Yield each decision that a citation names alone: with its date, if its case has several."""
    index, seen = Index(path), set()
    for digest in _shuffled(index.digests(), seed):
        decision = index.record(digest)
        own = [case for case in decision.references if isinstance(case, Case)]
        name, versions = _resolvable_name(decision, index) if own else ("", [])
        if name and name not in seen:
            seen.add(name)
            texts = [text for version in versions for text in version.documents()]
            yield Source(name, texts, list(_on_a_decision(own, texts)))


def _shuffled(names: Iterable[str], seed: int) -> list[str]:
    """Adding a document leaves the order of the others as it was."""
    return sorted(names, key=lambda n: hashlib.sha256(ascii((seed, n)).encode()).digest())


def _own_cases(name: str, document: Document) -> list[Case]:
    """A decision is known by its heading, or else by its file's name."""
    named = citable(PurePosixPath(name).stem.replace("_", " "))
    return own_numbers(document.text) or [case for case in named if isinstance(case, Case)]


def _resolvable_name(decision: Decision, index: Index) -> tuple[str, Versions]:
    """A citation that means this decision alone: one case may have several."""
    dates = {"judged": decision.judged, "published": decision.published}
    dated = (
        decision_words()["names"][role].format(name=decision.label, date=day_first(date))
        for role, date in dates.items()
        if date
    )
    for name in (decision.label, *dated):
        matches = resolve(index, name).matches
        if len(matches) == 1 and decision in matches[0]:
            return name, matches[0]
    return "", []


def _on_a_decision(own: Sequence[Case], texts: Sequence[Document]) -> Iterator[Candidate]:
    decision = AskedDecision(own, texts)
    yield from holdings.outcome(decision)
    yield from holdings.theses(decision)
    yield from grounds(decision)
    yield from particulars(decision)
    yield from authorities.precedents(decision)
    yield from authorities.statements(decision)
    yield from authorities.sumulas_by_subject(decision)
    yield from authorities.articles(decision)
