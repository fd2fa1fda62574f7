"""What a claim is checked against."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from lastro.documents.document import Document
from lastro.results.accounts import Account
from lastro.results.types import Span


def _nowhere(quote: Document) -> Iterable[Document]:
    return ()


class Grounds(msgspec.Struct, frozen=True):
    """A claim's sources, and what was learned while they were looked up."""

    sources: Sequence[Document]
    # Other sources that may hold a quote.
    elsewhere: Callable[[Document], Iterable[Document]] = _nowhere
    # Whether the sources are a list of passages, which [n] markers can name.
    numbered: bool = False
    # What was found while the source was looked up.
    accounts: Sequence[Account] = ()
    # A decision's numbers, judge and dates, which a claim may repeat without citing them.
    records: Sequence[Document] = ()
    # In the first source, the words that lay down a súmula, a tema's thesis or a cited provision.
    rule: Sequence[Span] = ()
    # Whether another statute or edition may be meant, so that to differ from it is a doubt.
    rule_is_guessed: bool = False
    # Other texts that those accounts point into.
    shown: Sequence[Document] = ()
    # The messages for a quote that is not there, and for there being no source.
    why_missing: str = "quote_missing"
    why_empty: str = "empty_source"
    # The message for a part of the source that we do not hold, where the quote may well be.
    unsearched: str | None = None
