"""Open-ended questions on every document, which need no gold."""

from collections.abc import Iterable, Iterator

from lastro._errors import InputError
from lastro.experiments.questions.types import Source
from lastro.files.records import Record
from lastro.languages import DEFAULT_LANGUAGE, table

_REFERENCES = ("case", "sumula", "tema", "provision")
# A report may name a statute or two. A text that cites this often is a decision.
_FEWEST_REFERENCES = 3


def analysis_records(
    sources: Iterable[Source | InputError], language: str | None, decisions: bool
) -> Iterator[Record]:
    """Yield a row for each open-ended question on each document."""
    number = 0
    for source in sources:
        if isinstance(source, InputError):
            raise source
        text = source.texts[0]
        spoken = language or text.scan.language or DEFAULT_LANGUAGE
        cites = sum(fact.kind in _REFERENCES for fact in text.facts) >= _FEWEST_REFERENCES
        kind = "decision" if decisions or cites else "document"
        for place, question in enumerate(table(spoken, "analysis")[kind], 1):
            number += 1
            row = {"question": question, "source": source.name, "language": spoken}
            yield Record(number, {"id": f"{source.name}-{place}", **row})
