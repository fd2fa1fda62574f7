"""Write an account as a finding, in the reader's language."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from lastro.languages import message, table
from lastro.results.accounts import Account, Reason, Reasons, because
from lastro.results.types import Finding, Span

_LONGEST_EXCERPT = 120
# Between a cell's figure and the "$" or "%" that has a cell of its own.
_CELL_GAP = re.compile(r"\s*[|\n\t][\s|]*")


def excerpt(text: str, longest: int = _LONGEST_EXCERPT) -> str:
    """A text on one line, short enough to stand in a message."""
    line = " ".join(text[: 4 * longest].split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def finding_of(account: Account, lang: str) -> Finding:
    """The finding of an account that has a kind."""
    assert account.kind and account.reason
    where = "the_source" if account.relation == "claim_source" else "the_citation"
    shared = {"said": account.span, "found": account.evidence or "", "where": because(where)}
    return Finding(
        account.kind,
        account.relation,
        written(account.reason, lang, shared),
        account.span,
        account.evidence,
        account.is_a_fault,
        account.differences,
        account.sentences,
        account.score,
        account.formula,
        account.operands,
        account.suggestions,
    )


def written(value: object, lang: str, shared: Mapping[str, object]) -> str:
    """A reason or one of its values as text. `shared` are values that any message may name."""
    if isinstance(value, Reasons):
        return value.separator.join(written(part, lang, shared) for part in value.parts)
    if isinstance(value, Reason):
        values = {name: written(own, lang, {}) for name, own in shared.items()}
        values |= {name: written(own, lang, shared) for name, own in value.values.items()}
        return message(lang, value.key, **values)
    if isinstance(value, Span):
        return excerpt(
            value.text if value.row is None else _CELL_GAP.sub("", value.text)
        ) + scale_note(value.scale, lang)
    return str(value)


def scale_note(scale: int | None, lang: str) -> str:
    """What follows a cell's figure to show its scale, as " (in millions)"."""
    if not scale:
        return ""
    named = table(lang, "messages/findings").get(f"scale_{scale}")
    return f" ({named or f'× {scale}'})"


def page_ranges(pages: Iterable[int]) -> str:
    """Page numbers in order, with each run as its ends: "2–6, 9"."""
    runs = (list(run) for _, run in groupby(enumerate(pages), lambda own: own[1] - own[0]))
    return ", ".join("–".join(dict.fromkeys((f"{run[0][1]}", f"{run[-1][1]}"))) for run in runs)
