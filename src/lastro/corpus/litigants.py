"""The parties that a record lists, in its table's columns or in its text's heading."""

from lastro.corpus.headings import find_part
from lastro.law.decisions.records import Decision
from lastro.text.folding import Folded

# In characters.
_HEADING = 2000


class DecisionWithParties(Decision, frozen=True):
    """A decision from a table that names its parties."""

    appellant: str = ""
    appellee: str = ""


def listed_parties(record: Decision) -> tuple[str, str]:
    """The appellant and the appellee, each empty if it is not listed."""
    if isinstance(record, DecisionWithParties):
        return record.appellant, record.appellee
    heading = Folded(record.text[:_HEADING])
    appellant, appellee = (find_part(heading, part).split() for part in ("appellant", "appellee"))
    return " ".join(appellant), " ".join(appellee)


def lists_several_appellants(record: Decision) -> bool:
    """Whether its heading has "Recorrentes", or "Recorrente" twice."""
    return bool(find_part(Folded(record.text[:_HEADING]), "cross_appeals"))
