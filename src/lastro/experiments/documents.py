"""The document that each question is about."""

from functools import lru_cache

from lastro._errors import InputError
from lastro.corpus.index import Index
from lastro.documents.document import Document
from lastro.files.folder import SourceFolder
from lastro.files.questions import QuestionRow
from lastro.law.decisions.precedents import resolve


class Documents:
    """Finds questions' documents in a folder and an index."""

    def __init__(self, folder: SourceFolder | None, index: Index | None) -> None:
        self._folder, self._index = folder, index

    def of(self, question: QuestionRow) -> Document:
        """Return the question's own context, or else the file or decision that it names."""
        name = question.source
        if question.context:
            return _document(question.context, name, question.language)
        if not name:
            raise InputError("errors.no_source")
        if self._index and not (self._folder and name in self._folder):
            return _document(_text_of_record(self._index, name), name, "pt")
        if not self._folder:
            raise InputError("errors.no_folder", name=name)
        return self._folder.open(name, question.language)


def _text_of_record(index: Index, name: str) -> str:
    matches = resolve(index, name).matches
    if len(matches) != 1:
        raise InputError("run.not_in_index", name=name)
    parts = [
        part for version in matches[0] for part in (version.ementa, version.ruling, version.text)
    ]
    # The full text may hold the ementa and the ruling already.
    words = {" ".join(part.split()): part for part in parts}
    return "\n\n".join(
        part for own, part in words.items() if own and sum(own in other for other in words) == 1
    )


@lru_cache(maxsize=64)
def _document(text: str, name: str | None, language: str | None) -> Document:
    return Document(text, name=name, language=language)
