"""Process and acórdão numbers that their shape identifies, and their check digits."""

import re
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from lastro.facts.references.courts import court_of_cnj_number
from lastro.facts.references.types import Scheme
from lastro.facts.references.wording import ReferenceText, digits_of, dotted

_YEAR = r"(?:19|20)\d\d"
_END = r"(?![\d%]|[.,]\d)"
# A line break or a stray space may follow a separator.
_DOT, _DASH, _SLASH = r"\s?\.\s?", r"\s?-\s{0,2}", r"\s?/\s?"

# Leading zeros are often dropped, and some courts print no dot between the branch and the region.
_CNJ = rf"\d{{1,7}}(?:{_DASH}|\.)\d\d{_DOT}{_YEAR}{_DOT}[1-9](?:{_DOT})?\d\d{_DOT}\d{{4}}(?!\d)"
_SPACED_CNJ = rf"\d{{7}}[ -]\d\d {_YEAR} [1-9] \d\d \d{{4}}{_END}"
_BARE_CNJ = rf"\d{{7}}-?\d\d{_YEAR}[1-9]\d{{6}}{_END}"
# Scans scatter spaces through a number, and read the slash after it as 1.
_SCANNED_CNJ = r"\d{1,7}-\s?\d\d\.(?:\s?\d){4}\s?\.\s?\d\s?\.(?:\s?\d){2}\s?\.(?:\s?\d){4}"
# Office, serial, year and two check digits. Until 2000 the year had two digits.
_NUP = (
    rf"\d{{5}}(?:{_DOT}|-)?\d{{3}}\.?\d{{3}}{_SLASH}"
    rf"(?:{_YEAR}|(?!{_YEAR})\d\d)(?:{_DASH})?\d\d(?!\d)"
)
_BARE_NUP = rf"\d{{11}}(?:{_YEAR}|[789]\d|00)\d\d{_END}"
# The STJ's and the TCU's numbers end in one check digit.
_REGISTRO = rf"{_YEAR}{_SLASH}\d{{7}}{_DASH}\d(?!\d)"
_TCU_PROCESS = rf"\d{{3}}\.\d{{3}}/(?:{_YEAR}|\d\d)-\d(?!\d)"
# Section, chamber and panel, or a chamber of the councils before 2009; then the serial number.
_CARF = rf"(?:[1-39]\d{{3}}-\s?\d{{2,3}}|[123][09]\d-\d\d|csrf/0\d-\d\d?)\.\d{{3}}{_END}"
# The TRFs' and the TJMG's numbers from before the CNJ's.
_OLDER = rf"(?:{_YEAR}\.\d\d\.\d\d?\.\d{{6}}|\d\.\d{{4}}\.\d\d\.\d{{6}})-\d(?:/\d{{3}})?(?!\d)"
# After "Acórdão", padding and punctuation are free.
_LABELLED_CARF = (
    rf"(?:0(?=\d{{4}}-))?(?P<panel>csrf{_SLASH}\d\d|\d{{2,4}})(?:{_DASH}|\.(?=\d{{2,3}}\.\d))"
    r"(?P<serial>\d{1,3}\.\d{3}|\d{3,6})(?!\d|[.,/]\d)"
    r"|(?P<bare_panel>[1-39]\d{3}|[123][09]\d(?=\d\d\.?\d{3}(?!\d)))"
    rf"(?P<bare_serial>\d{{2,3}}\.?\d{{3}}){_END}"
)


class Number(NamedTuple):
    """A case's number. Its `key` is the same for all its spellings."""

    scheme: Scheme
    key: str
    spelling: str
    court: str | None = None
    check_fails: bool | None = None


def _cnj(written: str) -> Number:
    d = digits_of(written).zfill(20)
    spelling = f"{d[:7]}-{d[7:9]}.{d[9:13]}.{d[13]}.{d[14:16]}.{d[16:]}"
    fails = int(d[:7] + d[9:] + d[7:9]) % 97 != 1
    return Number("cnj", f"cnj:{d}", spelling, court_of_cnj_number(d[13], int(d[14:16])), fails)


def _nup_digit(digits: str) -> str:
    total = sum(weight * int(digit) for weight, digit in enumerate(reversed(digits), 2))
    return str((11 - total % 11) % 10)


def _nup(written: str) -> Number:
    d = digits_of(written)
    first = _nup_digit(d[:-2])
    fails = d[-2:] != first + _nup_digit(d[:-2] + first)
    spelling = f"{d[:5]}.{d[5:11]}/{d[11:-2]}-{d[-2:]}"
    return Number("carf_process", f"nup:{d}", spelling, None, fails)


def registro(written: str) -> Number:
    """The STJ's registration number with these digits."""
    d = digits_of(written)
    total = sum(weight * int(digit) for weight, digit in zip(cycle(range(1, 10)), d[:-1]))
    # The rule is not published, so a number that breaks it may still be right.
    fails = False if total % 11 % 10 == int(d[-1]) else None
    return Number("stj_registro", f"registro:{d}", f"{d[:4]}/{d[4:11]}-{d[11]}", "STJ", fails)


def _tcu_process(written: str) -> Number:
    return Number("tcu_process", f"tc:{digits_of(written)}", f"TC {written}", "TCU")


def _carf(written: str) -> Number:
    panel, _, serial = written.partition("-")
    return _carf_decision(panel, serial, "Acórdão")


def other_number(written: str) -> Number:
    """A process number that is in no known scheme."""
    return Number("other", f"number:{digits_of(written).lstrip('0')}", "".join(written.split()))


def _carf_decision(panel: str, serial: str, label: str) -> Number:
    panel, value = "".join(panel.split()).upper(), int(digits_of(serial))
    spelling = f"{label} {panel}-{value // 1000:0{3 if len(panel) == 4 else 2}}.{value % 1000:03}"
    scheme: Scheme = "carf_resolucao" if label == "Resolução" else "carf_acordao"
    # Two digits stand for a first-instance office, which is not the CARF.
    return Number(scheme, f"{scheme}:{panel}-{value}", spelling, "CARF" if panel[2:] else None)


_SHAPES: dict[str, Callable[[str], Number]] = {
    _CNJ: _cnj,
    _BARE_CNJ: _cnj,
    _SCANNED_CNJ: _cnj,
    _SPACED_CNJ: _cnj,
    _NUP: _nup,
    _BARE_NUP: _nup,
    _REGISTRO: registro,
    _TCU_PROCESS: _tcu_process,
    _CARF: _carf,
    _OLDER: other_number,
}
_READERS = tuple(_SHAPES.values())
ANY_SHAPE = "|".join(f"({shape})" for shape in _SHAPES)


def shaped_number(found: re.Match[str]) -> Number:
    """The number that `ANY_SHAPE` matched."""
    assert found.lastindex
    return _READERS[found.lastindex - 1](found[found.lastindex])


def read_shaped_number(text: ReferenceText, at: int) -> tuple[Number, int] | None:
    """The number at `at` and its end, if its shape identifies it."""
    found = text.match(ANY_SHAPE, at)
    return (shaped_number(found), found.end()) if found else None


def read_carf_decision(text: ReferenceText, at: int, label: str) -> tuple[Number, int] | None:
    """The number of a CARF decision that follows `label` at `at`, and its end."""
    found = text.match(_LABELLED_CARF, at)
    if not found:
        return None
    panel, serial = found["panel"] or found["bare_panel"], found["serial"] or found["bare_serial"]
    # "Resolução 23-2015" has a year, and "Acórdão 10.123.456" has thousands.
    if len(panel) == 2 and (len(serial) < 5 or "-" not in found[0]):
        return None
    return _carf_decision(panel, serial, label), found.end()


def class_number(series: str, written: str) -> Number:
    """A number in a court's own series for one class."""
    serial, dash, rest = "".join(written.split()).partition("-")
    value = int(digits_of(serial))
    spelling = dotted(value) if value < 10**8 else str(value)
    # The TSE cites the first two parts of a CNJ number. A single digit is an old check digit.
    suffix = dash + rest if len(rest) == 2 else ""
    return Number("class", f"{series.lower()}:{value}{suffix}", spelling + suffix)
