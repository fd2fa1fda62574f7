"""Some words mean another thing in another order: "east to west", 3-1."""

from collections.abc import Mapping

from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.search import Search

# In terms: two sides, and what stands between them.
_FARTHEST_SIDE = 3


def swaps_sides(search: Search, gold: Gold, chosen: Mapping[int, int]) -> bool:
    """Whether two of a gold's terms changed places around the very same link."""
    for n, at in chosen.items():
        for other in range(n + 1, n + _FARTHEST_SIDE):
            if chosen.get(other, at) >= at:
                continue
            left, right = gold.terms[n], gold.terms[other]
            link = gold.passage.text[left.end : right.start].lower().strip()
            said = search.answer.text[search.tokens[chosen[other]].end : search.tokens[at].start]
            if left.numeric and right.numeric and _is_a_score(link) and _is_a_score(said.strip()):
                return True
            if link == said.lower().strip() and _has_a_direction(link):
                return True
    return False


def _is_a_score(link: str) -> bool:
    return link in ("-", "–", ":", "x", "×") or link in words("range_words")


def _has_a_direction(link: str) -> bool:
    parts = link.split()
    if not parts or not all(part.isalpha() for part in parts):
        return False
    return (words("conjunctions") | words("alternatives") | words("mutual")).isdisjoint(parts)
