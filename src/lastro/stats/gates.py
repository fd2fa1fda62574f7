"""Gates: conditions on a summary's figures, such as `verdicts.unsupported<=0.02`."""

import operator
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from lastro._errors import InputError

_GATE = re.compile(r"\s*([^<>=!]+?)\s*(<=|>=|==|!=|<|>|=)\s*(-?\d*[.,]?\d+(?:e-?\d+)?)\s*(%?)\s*")
_TESTS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
}


class Outcome(NamedTuple):
    """A gate as it was written, its figure's value, and whether it held."""

    gate: str
    value: float | None
    passed: bool


class Gate:
    """One condition. Raises InputError if the text is not one."""

    def __init__(self, text: str) -> None:
        parts = _GATE.fullmatch(text)
        if not parts:
            raise InputError("errors.bad_gate", gate=text)
        self.text = text.strip()
        self.figure, self._test = parts[1], _TESTS[parts[2]]
        self._limit = float(parts[3].replace(",", ".")) / (100 if parts[4] else 1)

    def require_figure(self, summary: Mapping[str, Any], *, finished: bool) -> None:
        """Raise InputError if the summary has no such figure, or the limit does not suit it.

        Until a run has finished, a section that is still empty may come to hold any name.
        """
        figures = dict(_figures(summary, ""))
        if self.figure in figures:
            is_a_share = f"{self.figure.removesuffix('.value')}.n" in figures
            if is_a_share and abs(self._limit) > 1:
                raise InputError("errors.not_a_share", gate=self.text)
            return
        if finished or not self.figure.startswith(tuple(_empty_sections(summary, ""))):
            nearest = get_close_matches(self.figure, figures, n=3, cutoff=0)
            raise InputError(
                "errors.no_such_figure", figure=self.figure, nearest=", ".join(nearest)
            )

    def judge(self, summary: Mapping[str, Any]) -> Outcome:
        """Return whether the gate holds.

        A null figure fails, and so does any gate on a run with errors, or with unread pages.
        """
        value = dict(_figures(summary, "")).get(self.figure)
        is_whole = not (summary.get("errors") or summary.get("coverage", {}).get("pages_unread"))
        passed = value is not None and self._test(value, self._limit) and is_whole
        return Outcome(self.text, value, passed)


def _figures(node: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, float | None]]:
    for name, child in node.items():
        if isinstance(child, Mapping):
            if not isinstance(child.get("value", {}), Mapping):  # A group may be called "value".
                yield f"{prefix}{name}", child["value"]
            yield from _figures(child, f"{prefix}{name}.")
        elif child is None or isinstance(child, int | float):
            yield f"{prefix}{name}", child


def _empty_sections(node: Mapping[str, Any], prefix: str) -> Iterator[str]:
    if not node:
        yield prefix
    for name, child in node.items():
        if isinstance(child, Mapping):
            yield from _empty_sections(child, f"{prefix}{name}.")
