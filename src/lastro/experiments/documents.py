"""The document that each question is about, and open-ended questions on every document."""

from functools import lru_cache

from lastro._errors import InputError
from lastro.corpus.index import Index
from lastro.files.folder import SourceFolder
from lastro.files.questions import Question
from lastro.grounding.decisions import Decision, citable
from lastro.grounding.document import Document


class Documents:
    def __init__(self, folder: SourceFolder | None, index: Index | None) -> None:
        self._folder, self._index = folder, index

    def of(self, question: Question) -> Document:
        name = question.source
        if question.context:
            return _document(question.context, name, question.language)
        if not name:
            raise InputError("errors.no_source")
        if self._index and not (self._folder and name in self._folder):
            return _document(_whole_text(_record(self._index, name)), name, "pt")
        if not self._folder:
            raise InputError("errors.no_folder", name=name)
        return self._folder.open(name, question.language)


def _record(index: Index, name: str) -> Decision:
    records = [record for reference in citable(name)[:1] for record in index.find(reference.key)]
    named = [record for record in records if name in record.numbers] or records
    if not named:
        raise InputError("run.not_in_index", name=name)
    return named[0]


def _whole_text(decision: Decision) -> str:
    """A record's full text may hold its ementa and its ruling already."""
    whole = " ".join(decision.text.split())
    apart = [
        part for part in (decision.ementa, decision.ruling) if " ".join(part.split()) not in whole
    ]
    return "\n\n".join(filter(None, [*apart, decision.text]))


@lru_cache(maxsize=64)
def _document(text: str, name: str | None, language: str | None) -> Document:
    return Document(text, name=name, language=language)
