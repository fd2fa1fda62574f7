"""Take several claims through each step of reading together. It changes no result.

A whole check is more code than a processor keeps at hand, and one step of it is not.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter

from lastro.engine.claim_check import ClaimCheck
from lastro.grounding.binding.ties import figure_of
from lastro.grounding.mentions import mentions

CLAIMS_TOGETHER = 24


def _first_figure(check: ClaimCheck) -> None:
    if not check.repeated:
        any(map(figure_of, mentions(check.text)))


# Each is kept by the check, which would ask for it later.
_STEPS: tuple[Callable[[ClaimCheck], object], ...] = (
    attrgetter("text.wording"),
    attrgetter("repeated"),
    attrgetter("stance", "text.scan"),
    attrgetter("text.facts"),
    _first_figure,
)


def read_ahead(checks: Sequence[ClaimCheck]) -> None:
    for step in _STEPS if len(checks) > 1 else ():
        for check in checks:
            step(check)
