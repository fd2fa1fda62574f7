"""Compare the names of judges."""

import re
from functools import cache

from rapidfuzz.distance import OSA

from lastro.facts.compare import IDENTICAL, OTHER_FORM, Comparison
from lastro.facts.references.wording import compiled, loosely, squeezed, words
from lastro.text.folding import fold

# A judge's code, "(1139)", or office, "(Desembargador Convocado do TRF da 5ª Região)".
_ASIDE = re.compile(r"\([^()]{2,100}\)")
# Luiz is Luís, and Rycardo is Ricardo.
_SAME_SOUND = str.maketrans("zy", "si")
# In a shorter word one letter makes another name: Lima is not Lira.
_SHORTEST_WITH_A_SLIP = 5


@cache
def _titles() -> str:
    listed = words("attribution")
    names = ("rapporteur", "writer", "for_the_decision", "titles", "courtesies")
    title = loosely(phrase for name in names for phrase in listed[name])
    return rf"(?:[\s:,.-]*+(?:d?[oa]\s)?{title}){{0,8}}"


def _name_words(name: str) -> list[str]:
    listed, folded = words("attribution"), fold(name)
    titles = compiled(_titles()).match(folded)
    assert titles
    found = re.findall(r"[a-z]+", _ASIDE.sub(" ", folded[titles.end() :]))
    # A signature puts the role after the name.
    skipped = {*listed["particles"], *listed["rapporteur"]}
    return [
        listed["generations"].get(w, w).translate(_SAME_SOUND) for w in found if w not in skipped
    ]


def is_placeholder(name: str) -> bool:
    """Whether a record's rapporteur names nobody: "Não se aplica", "Relator", ""."""
    listed = map(squeezed, words("attribution")["placeholders"])
    return squeezed(fold(name)) in listed or not _name_words(name)


def compare_judges(claimed: str, evidence: str) -> Comparison:
    """How far two judges' names agree.

    Either side may shorten the name, as long as its words keep their order.
    """
    if claimed == evidence:
        return IDENTICAL
    if is_placeholder(claimed) or is_placeholder(evidence):
        both = is_placeholder(claimed) and is_placeholder(evidence)
        return OTHER_FORM if both else Comparison("different", "kind")
    mine, theirs = _name_words(claimed), _name_words(evidence)
    if "".join(mine) == "".join(theirs):
        return OTHER_FORM
    if not _shortens(*sorted((mine, theirs), key=len)):
        return Comparison("different", "value")
    if len(mine) == len(theirs):
        return OTHER_FORM
    return Comparison(
        "compatible", "less_specific" if len(mine) < len(theirs) else "detail_unstated"
    )


def _shortens(short: list[str], full: list[str]) -> bool:
    generations = words("attribution")["generations"]
    telling = [word for word in short if len(word) > 1 and word not in generations]
    # A first name alone does not identify a judge, nor does "Filho".
    if not telling or (len(full) > 1 and len(short) == 1 and _same_word(short[0], full[0])):
        return False
    remaining = iter(enumerate(full))
    slips = 0
    for word in short:
        place, other = next(((n, w) for n, w in remaining if _same_word(word, w)), (-1, ""))
        if not other:
            return False
        if word != other and min(len(word), len(other)) > 1:
            # Paulo and Paula are two people.
            if place == 0 and word[:-1] == other[:-1]:
                return False
            slips += 1
    return slips <= 1


def _same_word(one: str, other: str) -> bool:
    shortest = min(len(one), len(other))
    if shortest == 1:
        return one[0] == other[0]
    if one == other:
        return True
    longest = max(len(one), len(other))
    return longest >= _SHORTEST_WITH_A_SLIP and OSA.distance(one, other, score_cutoff=1) <= 1
