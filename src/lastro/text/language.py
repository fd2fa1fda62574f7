"""Tell which of Lastro's languages a text is written in."""

import re
from functools import cache

from lastro.languages import LANGUAGES, table

_WORD = re.compile(r"[a-z]+")
_SAMPLE_LENGTH = 1200


@cache
def _markers() -> dict[str, frozenset[str]]:
    """For each language, the common words that no other language has."""
    vocabulary = {}
    for language in LANGUAGES:
        words, quantities = table(language, "words"), table(language, "quantities")
        listed = [*words["function_words"], *words["common_words"], *quantities["numbers"]]
        listed += [*quantities["scales"], *table(language, "calendar")["months"]]
        listed += [name for names in quantities["durations"].values() for name in names]
        listed += [*words["negations"], *words["falling"], *words["clause_openers"]]
        listed += [label.rstrip(".") for label in quantities["plural_labels"]]
        listed += [*quantities["count_nouns"], *quantities["before_a_count_of_one"]]
        vocabulary[language] = set(listed) - set(words["foreign_too"])
    return {
        language: frozenset(own.difference(*(v for v in vocabulary.values() if v is not own)))
        for language, own in vocabulary.items()
    }


def detect_language(folded: str) -> str | None:
    """The language of a folded text, or None when its words do not tell."""
    if len(folded) > 2 * _SAMPLE_LENGTH:
        middle = len(folded) // 2
        folded = f"{folded[: _SAMPLE_LENGTH // 2]} {folded[middle : middle + _SAMPLE_LENGTH]}"
    words = _WORD.findall(folded)
    scores = sorted(
        (sum(map(markers.__contains__, words)), language)
        for language, markers in _markers().items()
    )
    return scores[-1][1] if scores[-1][0] > scores[-2][0] else None
