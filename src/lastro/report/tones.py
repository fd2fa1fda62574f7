"""What an outcome looks like. Each tone has a sign and a texture besides its colour."""

from typing import Literal

Tone = Literal["good", "alike", "matched", "partial", "bad", "doubt", "neutral"]

_TONES: dict[str, Tone] = {
    "supported": "good",
    "exact": "good",
    "holds": "good",
    "variant": "alike",
    "matched": "matched",
    "partial": "partial",
    "unsupported": "bad",
    "wrong": "bad",
    "fails": "bad",
    "error": "bad",
    "unverified": "doubt",
    "undecided": "doubt",
}
_DOUBTS = ("unknown_decision", "ambiguous_reference", "unconfirmed", "cancelled")


def tone_of(outcome: str | None) -> Tone:
    """The tone of a verdict, a grade's outcome or a relation's standing. None is an error."""
    return _TONES.get(outcome or "error", "neutral")


def tone_of_finding(kind: str, fault: bool) -> Tone | None:
    """The tone of a fault or a doubt; None for a note that calls for nothing."""
    return "bad" if fault else "doubt" if kind in _DOUBTS else None
