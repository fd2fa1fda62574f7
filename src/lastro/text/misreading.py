"""Whether two texts may be one that OCR has misread."""

import re
from collections.abc import Set
from functools import cache
from itertools import permutations, product

from lastro.languages import words_of_all_languages
from lastro.text.folding import fold

# Shapes that OCR takes for each other, in either letter case. Folding has removed the accents.
_LOOKALIKES = (
    "i l 1 t f j ! | ] [ /", "o 0 q d", "o a e c", "s 5 8 $ §", "s a", "b 8 6 h", "r b", "g 9 q y",
    "g 6 c", "z 2", "a 4", "t 7", "e f p", "p r", "u v", "v y", "n u h r", "a i", "m rn in ni nn",
    "d cl ol", "w vv", "n ri ii", "u ii li", "h li", "k lc", "o °",
    "3 8 5", "5 6 8", "0 6 8", "0 9 8", "1 7", "1 4", "2 7",
)  # fmt: skip
_STROKES = "il|![]"
# What stands for a glyph that its font does not name, as a ligature often is.
_UNNAMED = "\ufffd"
_NO_SHAPE = re.compile(r"[\s.,;:'\"`_()-]+")
_WORD = re.compile(r"[^\W\d_]+(?:'t)?|\d+")
_LONGEST = 200


@cache
def _pairs() -> frozenset[tuple[str, str]]:
    return frozenset(pair for group in _LOOKALIKES for pair in permutations(group.split(), 2))


def ocr_words(text: str) -> list[str]:
    """The folded runs of letters and of digits: the form of the words that OCR doubts."""
    return _WORD.findall(fold(text))


def may_differ_by_ocr(one: str, other: str, unsure: Set[str] = frozenset()) -> bool:
    """Whether OCR alone could have made one text of the other: "1.830/SP" and "1830/5P".

    Spacing, punctuation and accents do not count, and a few letters may have become others of a
    like shape. A word among `unsure`, which OCR itself doubted, may be any of about its length.
    A negation is never lost or gained, and neither is a prefix: "legal" is not "ilegal".
    """
    mine, theirs = (_NO_SHAPE.sub("", fold(text)) for text in (one, other))
    if mine == theirs:
        return True
    if max(len(mine), len(theirs)) > _LONGEST:
        return False
    if not (mine and theirs):  # A speck or a rule, read as a letter.
        stray = mine or theirs
        return len(stray) == 1 and (stray in _STROKES or stray in unsure)
    short, long = sorted((mine, theirs), key=len)
    if long.endswith(short) and long[0].isalpha() and long.strip(_STROKES):
        return False  # A prefix, or a word more.
    if _misreading_cost(mine, theirs) <= max(1.5, len(short) / 2):
        return True
    words, others = set(ocr_words(one)), set(ocr_words(other))
    if (words ^ others) & words_of_all_languages("words", "negations"):
        return False
    is_unsure = any(changed and changed <= unsure for changed in (words - others, others - words))
    return is_unsure and len(long) - len(short) <= 1 + len(short) // 4


def _misreading_cost(one: str, other: str) -> float:
    """The least cost of the misreadings that turn one text into the other, or infinity.

    A misreading costs more the more it could change a word.
    """
    pairs, never = _pairs(), float("inf")
    costs = {(0, 0): 0.0}
    for i, j in product(range(len(one) + 1), range(len(other) + 1)):
        if (i, j) not in costs:
            continue
        for m, n in product(range(4), repeat=2):
            a, b = one[i : i + m], other[j : j + n]
            if (len(a), len(b)) != (m, n) or not (a or b):
                continue
            if a == b or (_UNNAMED in (a, b) and (a + b).replace(_UNNAMED, "").isalpha()):
                cost = 0.0
            elif (a, b) in pairs:
                # A letter for a letter, or a digit for a digit, may also be a writer's change.
                is_of_a_kind = (a + b).isalpha() or (a + b).isdigit()
                cost = 1.5 if is_of_a_kind and not {a, b} <= set("ilj") else 0.75
            elif m + n == 1 and a + b in _STROKES:
                cost = 1.5
            else:
                continue
            costs[i + m, j + n] = min(costs.get((i + m, j + n), never), costs[i, j] + cost)
    return costs.get((len(one), len(other)), never)
