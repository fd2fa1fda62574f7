"""The documents to ask about, in a seeded order."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from random import Random
from typing import NamedTuple

from lastro._errors import InputError
from lastro.experiments.questions.figures import figure_candidates
from lastro.experiments.questions.types import Candidate
from lastro.files.documents import DOCUMENT_SUFFIXES
from lastro.files.folder import SourceFolder
from lastro.grounding.document import Document


class Source(NamedTuple):
    name: str
    # A record of an index has its ementa, its ruling and its whole text.
    texts: list[Document]
    candidates: list[Candidate]


def from_folder(path: Path, language: str | None, seed: int) -> Iterator[Source | InputError]:
    folder = SourceFolder(path)
    names = [name for name in folder if PurePosixPath(name).suffix.lower() in DOCUMENT_SUFFIXES]
    if not names:
        raise InputError("questions.no_documents").at(str(path))
    for name in sorted(names, key=lambda name: Random(f"{seed}:{name}").random()):
        try:
            document = folder.open(name, language)
        except InputError as error:
            yield error
        else:
            yield Source(name, [document], list(figure_candidates(document)))
