"""Read a chain of procedural classes: abbreviated, in full, or compressed as in EDAIRESP."""

import re
from functools import cache
from typing import NamedTuple

from lastro.facts.references.wording import (
    SPACE,
    WORD_END,
    WORD_START,
    Names,
    ReferenceText,
    compiled,
    loosely,
    squeezed,
    words,
)

# The "no" of a chain, which scrapers glue to the classes around it.
_IN = r"(?:n[oa]s?|em)"
_LINK = rf"(?:\.?{SPACE}{_IN}{SPACE}|\s?-\s{{0,2}}|\s{{1,2}})"
# Classes that are no part of any word, and so are known even when glued to one.
_GLUED = r"(?:e?a?resp|agint|agrg|edcl|r?hc|rms)"
_GLUED_AFTER = rf"(?=n[oa]s?\s|{_IN}{_GLUED}|n\.?[o°]\.?\s?\d)"
_LONGEST_CHAIN = 12


class Chain(NamedTuple):
    """The procedural classes of one citation, such as "EDcl no AgInt no REsp"."""

    start: int
    # Newest first, the base class last.
    classes: tuple[str, ...]
    # The base class is abbreviated; and that abbreviation means other things too.
    abbreviated: bool
    doubtful: bool


def _split_forms(abbreviation: str) -> list[str]:
    """Scrapers split a word before a capital, and writers put a stop there: "R Esp", "Ag.Int"."""
    split = re.sub(r"(?<=.)(?=[A-Z][a-z]{2}|(?<=[a-z])[A-Z])", " ", abbreviation).lower()
    return [split, split.replace(" ", ". ")]


class _Classes:
    def __init__(self) -> None:
        listed = words("cases")
        self.names = Names({k: [*v, *_split_forms(k)] for k, v in listed["classes"].items()})
        self.doubtful = frozenset(listed["doubtful"])
        self.courts = {name: c for c, names in listed["court_of"].items() for name in names}
        self.code_links: dict[str, str] = listed["compressed"]["links"]
        bases = sorted(map(str.lower, listed["compressed"]["bases"]), key=len, reverse=True)
        links = "|".join(self.code_links)
        # Few links and a long base first, so that EDARESP is ED + ARESP.
        self.code = rf"((?:{links}){{1,6}}?)({'|'.join(bases)})(?![a-z])"
        name = rf"{self.names.pattern.removesuffix(WORD_END)}(?:{WORD_END}|{_GLUED_AFTER})"
        self.one = rf"(?:{name}|(?:{links}){{1,6}}?(?:{'|'.join(bases)})(?![a-z]))"
        self.following = rf"({_LINK})({self.one})"
        self.first = rf"(?:{WORD_START}|(?<=[oas])(?={_GLUED})){self.one}"
        suffixes = (p for p, name in self.names.phrases.items() if name in listed["suffixes"])
        self.suffix = loosely(phrase for phrase in suffixes if len(phrase) <= 4)


@cache
def classes() -> _Classes:
    """The names and patterns of procedural classes, built once."""
    return _Classes()


def read_chain(text: ReferenceText, first: re.Match[str]) -> tuple[Chain | None, int]:
    """The chain that opens with a match of `classes().first`, and where it ends."""
    chain = _extended(text, None, *first.span())
    end = first.end()
    while chain and len(chain.classes) < _LONGEST_CHAIN:
        found = text.match(classes().following, end)
        if not found:
            break
        # A bare space or dash joins abbreviations. After a name in full, a new citation starts.
        joined = chain.abbreviated or bool(squeezed(found[1]))
        if chain.classes[-1] == "E" and "-" not in found[1]:
            joined = False  # "and", in a heading in capitals
        longer = _extended(text, chain if joined else None, *found.span(2))
        if not longer:
            break
        chain, end = longer, found.end()
    return chain, end


def _extended(text: ReferenceText, chain: Chain | None, start: int, end: int) -> Chain | None:
    known, matched = classes(), squeezed(text.text[start:end])
    name = known.names.get(matched)
    doubtful = matched in known.doubtful if name else len(matched) < 6
    abbreviated = name is None or len(matched) <= max(len(name) + 1, 5)
    if doubtful or name is None:
        # "aí", "ré" and "ao" are words; "Ag", "AgR" and "AI" are classes.
        written = text.written(start, end)
        if not written.isupper() and written not in (name, *words("cases")["mixed_case"]):
            return None
    names = (name,) if name else _decompressed(matched)
    if chain:
        return Chain(chain.start, chain.classes + names, abbreviated, doubtful)
    return Chain(start, names, abbreviated, doubtful)


def _decompressed(code: str) -> tuple[str, ...]:
    known = classes()
    found = compiled(known.code).fullmatch(code)
    assert found
    links = compiled("|".join(known.code_links)).findall(found[1])
    return (*(known.code_links[link] for link in links), known.names[found[2]])


def spell_chain(names: tuple[str, ...]) -> str:
    """The canonical spelling of a chain of classes: "AgInt no REsp"."""
    listed = words("cases")
    spelling = names[0]
    for name in names[1:]:
        joint = "nos" if name in listed["plural"] else "na" if name in listed["feminine"] else "no"
        spelling += f" {joint} {name}"
    return spelling
