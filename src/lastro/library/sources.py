"""What every source has: a name, a way to read it, and an address to save by hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from lastro._errors import InputError
from lastro.corpus.building import RecordReader
from lastro.corpus.court_pages import MOST_UNREAD
from lastro.corpus.tables import UNREAD_DATE, Columns
from lastro.law.decisions.records import Decision
from lastro.law.statutes.articles import Article
from lastro.library.copies import CachedPage
from lastro.library.web import Watch, Web

OTHER_SHAPE = "fetch.other_shape"
# A row that is left out for one of these is no sign of a changed page.
_HARMLESS = (UNREAD_DATE, "index.not_a_tema")


class SourcePage(NamedTuple):
    """A downloaded page, and the texts in it."""

    copy: CachedPage
    records: Sequence[Decision | Article]


@dataclass(frozen=True)
class OfficialSource:
    """A publisher's text that can be downloaded, such as a statute or a catalogue.

    `name` fetches it again. To get it by hand, `url` is saved as `file`, which is a folder if it
    `is_a_list`.
    """

    name: str
    url: str
    file: str
    is_a_list: bool = False
    # Whether its publisher changes it over time.
    is_revised: bool = True

    def read(self, web: Web, watch: Watch) -> list[SourcePage]:
        """All its pages, downloaded.

        Raises InputError with the reason unless all is as expected.
        """
        raise NotImplementedError


@contextmanager
def discarded_on_error(copy: CachedPage) -> Iterator[None]:
    """Wrap the reading of a page, so that after a failure the next fetch asks for it afresh."""
    try:
        yield
    except InputError as error:
        copy.discard()
        raise (error if error.key.startswith("fetch.") else InputError(OTHER_SHAPE)) from None


def records_of(copy: CachedPage) -> list[Decision | Article]:
    """What `lastro index` reads in a page, which must be nearly all that is there."""
    read = list(RecordReader([copy.path], Columns({})))
    records = [item for item in read if not isinstance(item, InputError)]
    unread = sum(isinstance(item, InputError) and item.key not in _HARMLESS for item in read)
    require_shape(bool(records) and unread <= MOST_UNREAD * len(read))
    if copy.path.suffix in (".html", ".xls"):
        # A server that gives no length can cut a page short with no error.
        content = copy.path.read_bytes().replace(b"\0", b"").lower()
        require_shape(b"</html" in content or b"</body" in content or b"<html" not in content)
    return records


def require_shape(is_as_expected: bool) -> None:
    """Refuse a page that is not what its reader was written for."""
    if not is_as_expected:
        raise InputError(OTHER_SHAPE)
