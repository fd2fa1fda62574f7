"""A report's words and numbers, in the reader's language."""

from collections.abc import Mapping
from typing import Any

from lastro.languages import message, table


class Words:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        comma = table(lang, "quantities")["decimal_mark"] == ","
        self._marks = str.maketrans(",.", ".,") if comma else {}

    def say(self, key: str, /, **values: object) -> str:
        """A key with no file before it is in `messages/report.toml`."""
        values = {name: self.number(v) if type(v) is int else v for name, v in values.items()}
        return message(self.lang, key if "." in key else f"report.{key}", **values)

    def number(self, value: float) -> str:
        return (f"{value:,}" if isinstance(value, int) else f"{value:,.4g}").translate(self._marks)

    def percent(self, share: float | None) -> str:
        return "–" if share is None else f"{share:.1%}".translate(self._marks)

    def interval(self, rate: Mapping[str, Any]) -> str:
        if rate["value"] is None:
            return ""
        return f"{self.percent(rate['low'])}–{self.percent(rate['high'])}"

    def points(self, change: float | None) -> str:
        """A difference between two shares, in percentage points."""
        if change is None:
            return "–"
        return f"{change * 100:{'+' if change else ''}.1f}".translate(self._marks).replace("-", "−")

    def p_value(self, p: float | None) -> str:
        return "–" if p is None else ("<0.001" if p < 0.001 else f"{p:.3f}").translate(self._marks)

    def gate(self, gate: Mapping[str, Any], summary: Mapping[str, Any]) -> str:
        if gate["value"] is None:
            return self.say("gate_null", gate=gate["gate"])
        key = (
            "gate_passed"
            if gate["passed"]
            else "gate_errors"
            if summary["errors"]
            else "gate_failed"
        )
        return self.say(key, gate=gate["gate"], value=self.number(gate["value"]))
