"""Tell which of Lastro's languages a text is written in."""

from functools import cache

from lastro.languages import LANGUAGES, table
from lastro.text.folding import latin_words

_SAMPLE_LENGTH = 1200


@cache
def _markers() -> dict[str, str]:
    """The common words that only one language has, each with that language."""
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
        word: language
        for language, known in vocabulary.items()
        for word in known.difference(
            *(other for other in vocabulary.values() if other is not known)
        )
    }


def detect_language(folded: str) -> str | None:
    """The language of a folded text, or None when its words do not tell."""
    if len(folded) > 2 * _SAMPLE_LENGTH:
        middle = len(folded) // 2
        folded = f"{folded[: _SAMPLE_LENGTH // 2]} {folded[middle : middle + _SAMPLE_LENGTH]}"
    votes = list(filter(None, map(_markers().get, latin_words(folded))))
    scores = sorted(zip(map(votes.count, LANGUAGES), LANGUAGES, strict=True))
    return scores[-1][1] if scores[-1][0] > scores[-2][0] else None
