"""Find a gold in an answer, from its plainest form to its loosest."""

from collections.abc import Iterator, Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.names import match_person
from lastro.grading.results import Match, distinct
from lastro.grading.rewording import match_reworded
from lastro.grading.search import MOST_TRIES, Hits, Search
from lastro.grading.sounds import phonetic_distance
from lastro.text.scripts import LATIN


def find_matches(search: Search, gold: Gold) -> Iterator[Match]:
    """Yield the places where the answer has a gold, in the plainest form that is found."""
    hits = [search.hits(term, gold) for term in gold.terms]
    if all(hits):
        in_order = list(_in_sequence(search, gold, hits))
        yield from in_order
        if in_order:
            return
    yield from _respaced(search, gold)
    yield from _abbreviated(search, gold)
    if not any(hits) or len(hits) == 1:
        return
    if gold.may_be_a_person and (people := list(match_person(search, gold, hits))):
        yield from people
    else:
        yield from match_reworded(search, gold, hits)


def _in_sequence(search: Search, gold: Gold, hits: Sequence[Hits]) -> Iterator[Match]:
    tokens = search.tokens
    for first in sorted(hits[0])[:MOST_TRIES]:
        at, found = first, [hits[0][first]]
        for own in hits[1:]:
            at = search.answer.end_of_value(at) + 1
            while at < len(tokens) and at not in own and tokens[at].filler:
                at += 1
            if at not in own or (
                tokens[at].sentence > tokens[first].sentence
                and "." not in gold.alias
                and "!" not in gold.alias
            ):
                break
            found.append(own[at])
        else:
            if not _is_a_common_word(search, gold, first):
                yield Match(first, search.answer.end_of_value(at), distinct(found))


def _is_a_common_word(search: Search, gold: Gold, at: int) -> bool:
    """The gold "A", "US" or "It" is not each "a", "us" or "it" of a sentence."""
    term, token = gold.terms[0], search.tokens[at]
    if len(gold.terms) > 1 or len(search.tokens) == 1 or term.numeric:
        return False
    if token.filler:
        return not token.capital or (token.opens_sentence and search.answer.joined(at + 1))
    quoted = token.word in words("fillers")
    return (
        not quoted
        and len(term.word) <= 2
        and term.capital
        and not token.capital
        and len(search.tokens) > 3
    )


def _respaced(search: Search, gold: Gold) -> Iterator[Match]:
    """ "Abid Ali" for "Abidali", and न्यूयॉर्क for "New York"."""
    if any(term.word[0].isdigit() for term in gold.terms):
        return
    tokens = search.tokens
    whole = "".join(gold.passage.words[gold.passage.tokens.index(gold.terms[0]) :])
    by_ear = search.scripts != {LATIN} and gold.terms[0].script == LATIN and len(whole) > 5
    for first in search.content:
        script = tokens[first].script
        if not whole.startswith(tokens[first].word) and not (by_ear and script != LATIN):
            continue
        joined = ""
        for last in range(first, min(first + len(gold.passage.tokens) + 2, len(tokens))):
            joined += tokens[last].word
            if last - first + 1 == len(gold.terms) and script != LATIN:
                continue  # word for word, which is tried with more care
            if joined == whole and (first < last or len(gold.terms) > 1):
                yield Match(first, last, ("punctuation",))
            elif by_ear and script != LATIN and phonetic_distance(whole, joined, script) <= 1:
                yield Match(first, last, ("script",))


def _abbreviated(search: Search, gold: Gold) -> Iterator[Match]:
    tokens = search.tokens
    if len(gold.terms) > 2 and gold.is_a_name and not gold.is_a_list:
        initials = "".join(term.word[0] for term in gold.terms)
        for at in search.content:
            if tokens[at].word == initials and tokens[at].written.isupper():
                yield Match(at, at, ("abbreviation",))
    elif len(gold.terms) == 1 and gold.terms[0].written.isupper() and not gold.is_a_value:
        named = [tokens[at] for at in search.content]
        initials = "".join(token.word[0] for token in named[:8])
        if len(named) > 2 and initials == gold.terms[0].word and all(t.capital for t in named):
            yield Match(search.content[0], search.content[-1], ("abbreviation",))
