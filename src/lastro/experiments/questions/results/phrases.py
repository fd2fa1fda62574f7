"""What a word does in the phrase that names a figure, and whether some words make such a phrase."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from lastro.experiments.questions.results.vocabulary import section
from lastro.experiments.questions.results.words import Lexeme
from lastro.reading.tokens import FACETS, MEASURES

PREPOSITIONS = ("in", "of", "from", "to", "by")
_LONGEST_NAME, _LONGEST_PART = 8, 6  # words


def connects(word: Lexeme) -> bool:
    """Whether it may stand between a name and its figure."""
    return not word.has(*MEASURES) and (
        word.marks(*PREPOSITIONS, "verb", "between", "still", "over")
        or word.has("basis", "share", "dilution", "status", "direction")
        or word.is_a_period
        or word.is_listed("padding", "articles", "praise", "being", "times")
    )


def is_a_verb(word: Lexeme) -> bool:
    """Whether it is one that ties a name to a figure."""
    return word.has("status", "direction") or word.marks("verb") or word.is_listed("being")


def reports(word: Lexeme) -> bool:
    """Whether its object is a figure's name: "we reported revenue of $5"."""
    return word.is_listed("reporting") and not word.has("basis")


def is_nominal(word: Lexeme) -> bool:
    """Whether it may stand in a name."""
    if reports(word) or word.is_listed("speakers", "being"):
        return False
    if word.has(*FACETS, *MEASURES) or word.is_a_period or word.marks("and"):
        return not word.has("status") or word.has("basis")
    if word.has("weak") and not word.is_a_name:
        return word.is_listed("participles", "openers")
    return not (is_a_verb(word) or word.marks("not") or word.has("figure", "link"))


def is_a_measure(word: Lexeme) -> bool:
    """Whether it is a noun that is known to name what is measured."""
    return word.has(*MEASURES) or word.is_listed("measures", "ratios")


def trimmed(words: Sequence[Lexeme]) -> list[Lexeme]:
    """A phrase less its periods, its praise, and the small words at either end."""
    kept: list[Lexeme] = []
    for word in words:
        if word.is_a_period or word.is_listed("times"):
            _drop_small_words(kept)
        elif not word.is_listed("praise") and (kept or not _is_small(word)):
            kept.append(word)
    _drop_small_words(kept)
    return kept


def _is_small(word: Lexeme) -> bool:
    return word.is_listed("articles", "padding", "openers") or word.marks(
        *PREPOSITIONS, "and", "still"
    )


def _drop_small_words(words: list[Lexeme]) -> None:
    while words and _is_small(words[-1]):
        words.pop()


def head_of(name: Sequence[Lexeme], is_a_subject: bool) -> Lexeme | None:
    """The noun that a name is built on, or None if it would not stand alone in a question.

    The subject of a verb is a name even with no known measure in it.
    """
    if not 0 < len(name) <= _LONGEST_NAME or any(word.is_listed("anaphoric") for word in name):
        return None
    if any(b.is_listed("articles") and not a.marks(*PREPOSITIONS) for a, b in pairwise(name)):
        return None  # A word that was not known for a verb: "Pricing helps our margin".
    if any(w.marks("part") for w in name) and not any(w.has("word", "weak") for w in name):
        return None  # A lone "segment" is the one that an earlier sentence names.
    core = takewhile(lambda word: not word.marks(*PREPOSITIONS), name)
    nouns = [word for word in core if word.has(*MEASURES) or not word.has(*FACETS)]
    if not nouns:
        return None
    head: Lexeme = nouns[section(name[0].language, "asking")["head"]]
    is_a_noun = (
        head.has("word")
        and not head.is_listed("vague")
        and (head.is_an_acronym or not head.is_a_name)
    )
    return head if is_a_measure(head) or (is_a_subject and is_a_noun) else None


def as_a_part(words: Sequence[Lexeme]) -> list[Lexeme] | None:
    """The words, trimmed, if they name a part of a business: "our Clocks segment", "Europe"."""
    kept = trimmed(words)
    is_named = any(word.is_a_name or word.marks("part") for word in kept)
    is_plain = all(
        is_nominal(w) and not w.is_listed("anaphoric") and not w.has("metric") for w in kept
    )
    has_a_word = any(word.has("word", "weak") for word in kept)
    return kept if is_named and is_plain and has_a_word and len(kept) <= _LONGEST_PART else None
