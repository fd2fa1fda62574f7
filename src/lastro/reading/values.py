"""Read a figure that stands alone, in a cell or a formula, and the note that gives its scale."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from lastro.documents.cells import NIL
from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Quantity
from lastro.facts.vocabulary import vocabulary
from lastro.languages import DEFAULT_LANGUAGE, words_of_all_languages
from lastro.text.folding import Folded, fold
from lastro.text.patterns import any_of, as_listed

_NOTE_MARK = re.compile(r"(?<=[\d)%]) ?(?:\(\w\)|[*†⁰¹²³⁴-⁹]+)$")
_MINUS = re.compile(r"[^\d]*[-−–(]|[\d.,]+-$")
_SPACED = re.compile(r"(?<=\d) (?=\d{3})")
_FOUR_DIGITS = re.compile(r"(?<![\d.,])\d{4}(?![\d.,])")
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)|\d\.\d{3}[.,]\d|\b0,\d")
_DECIMAL_POINT = re.compile(r"\d\.\d{1,2}(?!\d)|\d,\d{3}[.,]\d|\b0\.\d")
_SMALLEST_SCALE = 1000
_PORTUGUESE = re.compile(r"r ?\$|\b(?:em|reais|brl|exceto)\b")


class ScaleNote(NamedTuple):
    """What "(in millions of euros, except share data)" says. The first scale is of the money."""

    scales: tuple[int, ...] = ()
    currency: str | None = None
    has_exceptions: bool = False
    # Whether it gives only the scale of a count of shares.
    is_of_shares: bool = False


def decimal_convention(figures: Iterable[str], default: str) -> str:
    """The language whose decimal mark some figures show, which settles 1.234 among them."""
    text = " ".join(figures)
    commas, points = len(_DECIMAL_COMMA.findall(text)), len(_DECIMAL_POINT.findall(text))
    return "pt" if commas > points else "en" if points > commas else default


def read_value(text: str, start: int, end: int, convention: str) -> Quantity | None:
    """The figure of a cell or an operand. Brackets are a minus, and a dash is nil."""
    value = _value(text, convention)
    return replace(value, start=start, end=end) if value else None


@lru_cache(maxsize=1 << 14)
def _value(text: str, convention: str) -> Quantity | None:
    bare = "0" + "%" * text.endswith("%") if NIL.fullmatch(text) else _NOTE_MARK.sub("", text)
    is_negative = _MINUS.match(bare) is not None
    bare = " ".join(re.sub(r"[-−–+()]", "", bare).split())
    # With a thousands mark, 2019 is no year.
    mark = "." if convention == "pt" else ","
    bare = _SPACED.sub(mark, bare)
    bare = _FOUR_DIGITS.sub(lambda digits: digits[0][0] + mark + digits[0][1:], bare)
    facts = read_facts(Scan(Folded(bare), convention))
    if len(facts) != 1 or not isinstance(value := facts[0], Quantity):
        return None
    return replace(with_amount(value, -value.amount if is_negative else value.amount), text=text)


def with_amount(value: Quantity, amount: Decimal) -> Quantity:
    """The same figure, with another amount."""
    return replace(value, amount=amount, value=f"{(amount + 0).normalize():f}")


def scaled(value: Quantity, scale: int | Decimal) -> Quantity:
    """The figure as a note's scale makes it."""
    return replace(with_amount(value, value.amount * scale), step=value.step * scale)


def is_unscaled(value: Quantity) -> bool:
    """Whether it is a plain amount or number, written with no scale of its own."""
    return abs(value.amount) == abs(value.figure) and (value.kind == "money" or not value.unit)


@cache
def _note_patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    words = vocabulary(DEFAULT_LANGUAGE)
    scale = (
        rf"(?:{any_of(w for w, size in words.scales.items() if size >= _SMALLEST_SCALE)}|'?000'?s?)"
    )
    named = [
        word for word, unit in words.units.items() if unit.kind == "money" and unit.factor == 1
    ]
    money = rf"(?<![a-z]){any_of([*words.currencies, *named])}"
    forms = sorted(words_of_all_languages("tables", "scale_notes"))
    note = (
        "|".join(forms)
        .replace("MONEY", money)
        .replace("SCALE", scale)
        .replace("WORD", rf"(?=\S\S[^)]){scale}")
    )
    return re.compile(note), re.compile(rf"(?:(?<![a-z\d,.])|(?<=in)){scale}\b"), re.compile(money)


def without_scale_note(label: str) -> str:
    """A label, less its note."""
    folded = Folded(label)
    for note in reversed(list(_note_patterns()[0].finditer(folded.text))):
        start, end = folded.span(*note.span())
        label = f"{label[:start]} {label[end:]}"
    return label


@lru_cache(maxsize=1 << 12)
def read_scale_note(text: str) -> ScaleNote:
    """The scales and the currency that a header, a caption or a question gives."""
    folded = " ".join(fold(text).split())
    notes, scales, money = _note_patterns()
    # "Mil" is a thousand reais, and a million dollars.
    words = vocabulary("pt" if _PORTUGUESE.search(folded) else DEFAULT_LANGUAGE)
    sizes: list[int] = []
    of_shares: list[int] = []
    currency = None
    for note in notes.finditer(folded):
        named = money.search(folded, max(note.start() - 12, 0), note.end() + 16)
        written = scales.search(money.sub(" ", note[0]))
        size = int(words.scales.get(written[0], _SMALLEST_SCALE)) if written else 1
        before = re.findall("[a-z]+", folded[max(note.start() - 24, 0) : note.start()])[-3:]
        is_of_shares = (
            not words_of_all_languages("tables", "shares").isdisjoint(before)
            and "and" not in before
        )
        (of_shares if is_of_shares else sizes).append(size)
        if named and not currency:
            currency = (
                words.currencies.get(as_listed(named[0])) or words.units[as_listed(named[0])]
            ).name
    if not sizes and (sign := words.currencies.get(folded.strip("() "))):
        currency = sign.name
    excepts = not words_of_all_languages("tables", "exceptions").isdisjoint(re.split(r"\W", folded))
    return ScaleNote(
        tuple(dict.fromkeys(size for size in sizes + of_shares if size > 1)),
        currency,
        excepts,
        not sizes,
    )
