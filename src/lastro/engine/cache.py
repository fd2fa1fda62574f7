"""Rows often repeat a context, which is then parsed once. One that does not is soon let go."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from lastro.answers.rows import Passage
from lastro.documents.document import Document


@lru_cache(maxsize=64)
def context_document(passage: Passage, item: int | None, language: str | None) -> Document:
    """Rows in no order may go round more contexts than are kept here, so one that comes back
    after it was dropped moves to a larger store."""
    if next(_sightings(hash((passage, item, language)))):
        return _returning(passage, item, language)
    return _document(passage, item, language)


@lru_cache(maxsize=256)
def _returning(passage: Passage, item: int | None, language: str | None) -> Document:
    return _document(passage, item, language)


@lru_cache(maxsize=256)
def _sightings(digest: int) -> Iterator[int]:
    return count()


def _document(passage: Passage, item: int | None, language: str | None) -> Document:
    return Document(
        passage.text, name=passage.id, item=item, title=passage.title, language=language
    )
