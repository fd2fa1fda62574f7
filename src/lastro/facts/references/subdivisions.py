"""Read the paragraphs, incisos, alíneas and items of an article."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from lastro.facts.references.types import Path
from lastro.facts.references.wording import (
    OF,
    ROMAN,
    SPACE,
    SPACED_THOUSAND,
    ReferenceText,
    digits_of,
    loosely,
    words,
)

PARAGRAPH, INCISO, ALINEA, ITEM = range(4)

# An ordinal mark touches its figure: in "Art. 12 Os termos" the O is a word's. Then "-A".
NUMBER = (
    rf"(?P<figure>{SPACED_THOUSAND}|\d\.\d{{3}}(?!\d)|\d{{1,4}}(?!\d|\.\d))"
    r"(?:\.?[o°a](?![a-z])|\s°)?"
    r"(?:\.?-(?P<letter>[a-z])(?![a-z0-9]))?"
)
# Some courts' software turns quotes into dashes.
_QUOTED_LETTER = r"""["'(-]\s?([a-z])\s?["')-]"""
# With no quotes, "a" and "e" are alíneas only where no word could stand.
_BARE_LETTER = rf"([a-z])(?![a-z0-9/$'-])(?:\)|(?={SPACE}(?:[,;:]|\.(?!\w)|\Z|{OF}|e\s[a-z\"]\W)))"
_LONGEST_LIST = 40


class _PartPatterns:
    def __init__(self) -> None:
        part = {name: loosely(phrases) for name, phrases in words("statutes")["parts"].items()}
        self.part = part
        self.article = rf"(?:(?P<articles>{part['articles']})|{part['article']})"
        self.label = (
            rf"(?:(?P<sole>{part['sole_paragraph']})|(?P<caput>\"?caput\b\"?)"
            rf"|(?P<paragraphs>{part['paragraphs']})|(?P<paragraph>{part['paragraph']})"
            rf"|(?P<inciso>{part['inciso']})|(?P<alinea>{part['alinea']}))"
        )
        self.joint = (
            rf"{SPACE}(?P<comma>[,;]?){SPACE}(?:(?P<word>{part['joints']}|a(?=\s[\divxl§])){SPACE}"
            rf"(?:(?:n?[ao]s?|d[ao]s?|seus?)\s{SPACE})?)?"
        )


@cache
def part_words() -> _PartPatterns:
    """The patterns of an article's parts, built once."""
    return _PartPatterns()


@dataclass(slots=True)
class Place:
    """One member of a list, and its span in the folded text."""

    start: int
    end: int
    path: Path


class _Part(NamedTuple):
    level: int
    value: str
    end: int
    plural: bool = False


def spelled(figure: str, letter: str | None) -> str:
    """The canonical number of an article or a paragraph: "1082-A"."""
    return str(int(digits_of(figure))) + (f"-{letter.upper()}" if letter else "")


def read_places(text: ReferenceText, first: Place, *, among_articles: bool = False) -> list[Place]:
    """The place, extended by the parts that follow it. "I e II" makes two places of one."""
    places = [first]
    last: _Part | None = None
    for _ in range(_LONGEST_LIST):
        place = places[-1]
        joint = text.match(part_words().joint, place.end)
        assert joint
        at = joint.end()
        part = _read_labelled(text, at) or _read_bare(text, at, last, joint[0], among_articles)
        if not part:
            break
        if last and part.level == last.level == PARAGRAPH and text.text[at].isdigit():
            # "§§ 1º e 2º" ends at its "e".
            part = part._replace(plural=last.plural and not joint["word"])
        outer = [*place.path[: part.level], part.value]
        if part.level == INCISO and outer[0] == "caput":
            outer[0] = None
        if joint["word"] or any(place.path[part.level :]):
            places.append(Place(at, part.end, Path(*outer)))
        else:
            place.end, place.path = part.end, Path(*outer)
        last = part
    return places


def _read_labelled(text: ReferenceText, at: int) -> _Part | None:
    label = text.match(rf"{part_words().label}(?P<gap>{SPACE})", at)
    if not label:
        return None
    if label["sole"] or label["caput"]:
        return _Part(PARAGRAPH, "único" if label["sole"] else "caput", label.start("gap"))
    at = label.end()
    if label["alinea"]:
        letter = text.match(rf"{_QUOTED_LETTER}|([a-z])(?![a-z0-9])", at)
        return _Part(ALINEA, letter[1] or letter[2], letter.end()) if letter else None
    if label["inciso"] and (roman := text.match(rf'"?({ROMAN})(?:-([a-z])\b)?"?', at)):
        return _Part(INCISO, "-".join(filter(None, roman.groups())).upper(), roman.end())
    number = text.match(NUMBER, at)
    if not number:
        ordinals = words("attribution")["ordinals"]
        word = None if label["inciso"] else text.match(r"([a-z]{3,8})o\b", at)
        value = ordinals.get(f"{word[1]}a") if word else None
        return _Part(PARAGRAPH, str(value), word.end()) if word and value else None
    value = spelled(number["figure"], number["letter"])
    if not label["inciso"]:
        return _Part(PARAGRAPH, value, number.end(), bool(label["paragraphs"]))
    if label["inciso"].startswith("ite"):
        return _Part(ITEM, value, number.end())
    in_range = value.isdigit() and 0 < int(value) < 100
    return _Part(INCISO, roman_numeral(int(value)), number.end()) if in_range else None


def _read_bare(
    text: ReferenceText, at: int, last: _Part | None, joint: str, among_articles: bool
) -> _Part | None:
    if not joint:
        return None
    if roman := text.match(rf"({ROMAN})(?:-([a-z])\b)?", at):
        written = text.written(*roman.span(1))
        # "I" may be a pronoun, and "I - " opens the text of an inciso or an ementa's item.
        prose = text.foreign and text.match(r"'|\s(?!of\b|and\b|d[ao]\b)[a-z]", roman.end())
        opens = "," not in joint and text.match(r"\s?-\s", roman.end())
        if (written.isupper() or len(written) > 1) and not opens and not (prose and written == "I"):
            return _Part(INCISO, "-".join(filter(None, roman.groups())).upper(), roman.end())
    if letter := text.match(_QUOTED_LETTER, at):
        return _Part(ALINEA, letter[1], letter.end())
    if last and (letter := text.match(_BARE_LETTER, at)):
        return _Part(ALINEA, letter[1], letter.end(1))
    if last and last.level == PARAGRAPH and last.value[0].isdigit() and joint.strip():
        return _read_further_paragraph(text, at, last, among_articles)
    return None


def _read_further_paragraph(
    text: ReferenceText, at: int, last: _Part, among_articles: bool
) -> _Part | None:
    """The 11 of "§§ 2º e 11" is a paragraph; the 86 of "arts. 85, § 2º, e 86" is an article."""
    number = text.match(NUMBER, at)
    if not number or text.is_a_quantity(number.end()):
        return None
    value = spelled(number["figure"], number["letter"])
    step = int(value.partition("-")[0]) - int(last.value.partition("-")[0])
    reach = 20 if last.plural else 1 if among_articles else 10
    if 0 <= step <= reach and not text.match(rf",?{SPACE}§", number.end()):
        return _Part(PARAGRAPH, value, number.end())
    return None


_NUMERALS = (("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def roman_numeral(value: int) -> str:
    """The Roman numeral, in capitals, of a number under 100."""
    spelling = ""
    for numeral, size in _NUMERALS:
        count, value = divmod(value, size)
        spelling += numeral * count
    return spelling


def roman_value(spelling: str) -> int:
    """The value of a Roman numeral in capitals, under 100."""
    value = 0
    for numeral, size in _NUMERALS:
        while spelling.startswith(numeral):
            value, spelling = value + size, spelling.removeprefix(numeral)
    return value
