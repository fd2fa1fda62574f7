"""A report's words and numbers, in the reader's language."""

import re
from collections.abc import Mapping
from typing import Any

from lastro.languages import message, table

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def plain(text: object) -> str:
    """On one line, and with no control code."""
    return re.sub(r"\s+", " ", _CONTROL_CODES.sub("\ufffd", str(text)))


class Words:
    """Gives messages and numbers as a language writes them."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.decimal_mark: str = table(lang, "quantities")["decimal_mark"]
        # Of a CSV file, as a spreadsheet in this language expects it.
        self.separator = ";" if self.decimal_mark == "," else ","
        self._marks = str.maketrans(",.", ".,") if self.decimal_mark == "," else {}

    def say(self, key: str, /, **values: object) -> str:
        """A message with its values. A key with no file is in `messages/report.toml`."""
        values = {name: self.number(v) if type(v) is int else v for name, v in values.items()}
        return message(self.lang, key if "." in key else f"report.{key}", **values)

    def counted(self, key: str, count: int, /, **values: object) -> str:
        """A message about `count` things, which has its singular under KEY_one."""
        return self.say(f"{key}_one" if count == 1 else key, count=count, **values)

    def number(self, value: float) -> str:
        """A count with its thousands marked, or a small number to four digits."""
        whole = isinstance(value, int) or abs(value) >= 1000
        return (f"{value:,.0f}" if whole else f"{value:.4g}").translate(self._marks)

    def decimal(self, value: float, digits: int = 3) -> str:
        """A number with so many decimals."""
        return f"{value:.{digits}f}".translate(self._marks).replace("-", "−")

    def date(self, iso: str | None) -> str:
        """Day first where decimals take a comma, and otherwise as it is."""
        return "/".join(reversed(iso.split("-"))) if iso and self.decimal_mark == "," else iso or ""

    def percent(self, share: float | None) -> str:
        """A share of 1 as a percentage, or a dash for None."""
        return "–" if share is None else f"{share:.1%}".translate(self._marks)

    def interval(self, rate: Mapping[str, Any]) -> str:
        """A rate's interval in percent; empty if it has none."""
        if rate["value"] is None:
            return ""
        return f"{self.percent(rate['low'])}–{self.percent(rate['high'])}"

    def points(self, change: float | None) -> str:
        """A difference between two shares, in percentage points."""
        if change is None:
            return "–"
        return f"{change * 100:{'+' if change else ''}.1f}".translate(self._marks).replace("-", "−")

    def p_value(self, p: float | None) -> str:
        """A p to three decimals, or “<0.001”."""
        return "–" if p is None else ("<0.001" if p < 0.001 else f"{p:.3f}").translate(self._marks)

    def gate(self, gate: Mapping[str, Any], summary: Mapping[str, Any]) -> str:
        """A sentence on whether a gate passed, and why not."""
        if gate["value"] is None:
            return self.say("gate_null", gate=gate["gate"])
        key = "gate_passed" if gate["passed"] else "gate_failed"
        if summary["errors"]:
            key = "gate_errors"
        elif summary.get("coverage", {}).get("pages_unread"):
            key = "brief.gate_unread"
        return self.say(key, gate=gate["gate"], value=self.number(gate["value"]))
