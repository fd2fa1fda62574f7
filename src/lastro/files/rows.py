"""Number the rows of an input, parse each, and refuse repeated ids."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple, TypeVar

from lastro._errors import InputError
from lastro.files.fields import FAILURE, Fields
from lastro.files.ids import Ids
from lastro.files.records import Record
from lastro.files.tools import Adapter, each_sample
from lastro.files.tools.batches import is_batch_line

Parsed = TypeVar("Parsed")


class BadRow(NamedTuple):
    """A row that cannot be used, and why."""

    id: str | int
    # Unique in the run even when the id is a repeated one.
    key: str
    error: InputError

    @property
    def lacks_a_reply(self) -> bool:
        """Whether the row is sound, and the batch's call for it failed."""
        return self.error.key in (
            "errors.batch_failed",
            "errors.reply_unfinished",
            "errors.no_reply",
        )


def one_per_answer(records: Iterable[Record]) -> Iterator[Record]:
    """The records, with one that holds several sampled answers given once for each."""
    return (Record(line, sample) for line, value in records for sample in each_sample(value))


def parse_rows(
    records: Iterable[Record], parse: Callable[[str | int, Fields], Parsed], file: str | None = None
) -> Iterator[Parsed | BadRow]:
    """Each record as `parse` reads it from its id and fields, or else a `BadRow`."""
    adapter = Adapter()
    with closing(Ids()) as ids:
        for number, (line, value) in enumerate(one_per_answer(records), 1):
            id: str | int = number
            try:
                if isinstance(value, InputError):
                    raise value
                row = adapter.adapted(value)
                fields = Fields(row)
                id = fields.id(number)
                ids.add(id, line)
                if isinstance(row.get(FAILURE), InputError):
                    raise row[FAILURE]
                yield parse(id, fields)
            except InputError as error:
                if error.key == "errors.no_source" and is_batch_line(value):
                    error = InputError("errors.batch_has_no_sources")
                yield BadRow(id, f"{id}#error{number}", error.at(file, line))
