"""The binding tables of every language, as one look-up from a phrase to what it means."""

from functools import cache, lru_cache

from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.terms import stem

Meanings = tuple[tuple[str, str], ...]
_NO_SLOTS = ("related", "opposites")
_SHORTEST_STEM = 3


def phrases_in(listed: str) -> list[str]:
    """The phrases of a list that is written with commas."""
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


def _own_phrases(language: str) -> dict[str, Meanings]:
    meanings: dict[str, Meanings] = dict.fromkeys(table(language, "words")["function_words"], ())
    for slot, lists in table(language, "binding").items():
        for value, listed in (
            lists.items() if isinstance(lists, dict) and slot not in _NO_SLOTS else ()
        ):
            for phrase in phrases_in(listed):
                meant = () if slot == "filler" else ((slot, value),)
                meanings[phrase] = meanings.get(phrase, ()) + meant
    return meanings


class Lexicon:
    """A text's own language has the last word, but a terse one may be told wrongly, or mix two."""

    def __init__(self, language: str) -> None:
        self.meanings: dict[str, Meanings] = {}
        for other in sorted(LANGUAGES, key=language.__eq__):
            self.meanings |= _own_phrases(other)
        # Words that name nothing, even in a label.
        self.empty = words_of_all_languages("words", "function_words") | words_of_all_languages(
            "tables", "empty"
        )
        labels = phrases_in(table(language, "binding")["labels"])
        self.labels: dict[str, Meanings] = {label: (("word", label),) for label in labels}
        # By the first and the second word of a phrase, the lengths to try, the longest first.
        self.lengths: dict[str, dict[str, list[int]]] = {}
        phrases = [words for words in map(str.split, self.meanings) if len(words) > 1]
        openings = {(len(words), words[0], words[1]) for words in phrases}
        for length, first, second in sorted(openings, reverse=True):
            self.lengths.setdefault(first, {}).setdefault(second, []).append(length)


@cache
def lexicon(language: str) -> Lexicon:
    """The lexicon for texts of one language."""
    return Lexicon(language)


@cache
def _weak_endings() -> tuple[str, ...]:
    return tuple(e for own in LANGUAGES for e in phrases_in(table(own, "binding")["weak_endings"]))


@lru_cache(maxsize=1 << 16)
def unlisted(word: str) -> Meanings:
    """The meaning of a word that no table lists: its stem, as a name or as a weak word."""
    if not word[0].isalnum() or "'" in word:
        return ()
    return (("weak" if word[_SHORTEST_STEM:].endswith(_weak_endings()) else "word", stem(word)),)


@cache
def related_metrics() -> frozenset[tuple[str, str]]:
    """The pairs of measures that speakers use for each other."""
    groups = (
        g
        for language in LANGUAGES
        for g in phrases_in(table(language, "binding")["related"]["groups"])
    )
    return frozenset((a, b) for group in groups for a in group.split() for b in group.split())


@cache
def exclusions() -> frozenset[str]:
    """The words that leave something out of a figure, such as "excluding"."""
    return frozenset(
        w for own in LANGUAGES for w in phrases_in(table(own, "binding")["exclusions"])
    )
