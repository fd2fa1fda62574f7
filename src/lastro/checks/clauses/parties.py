"""A name in the claim where the source has another, or two names in each other's place."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import permutations

from lastro._cached import once
from lastro.checks.clauses.counterparts import attributions, vocabulary, with_its_leads
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.documents.negation import is_auxiliary
from lastro.documents.sentence import Sentence
from lastro.languages import table
from lastro.reading.ledger import ledger
from lastro.reading.names import names_in, owner, whole_name
from lastro.results.types import Span
from lastro.text.terms import terms

# In a source of at most so many sentences, a name stands for a party, and not for the topic.
_SHORT = 8
# In characters: sources that say no more than who the parties are, and what passed between them.
_BRIEF = 600
_MOST_NAMES = 8


def other_party(
    said: Sentence, evidence: Sequence[Sentence], sources: Sequence[Document]
) -> Mismatch | None:
    """The claim has a name that its evidence lacks, and the evidence one that the claim lacks."""
    if any(len(own.document.sentences) > _SHORT for own in evidence):
        return None
    claim, pointers = said.document, attributions(said)
    mine = [own for own in _names(said) if not any(a <= own[0].start < b for a, b in pointers)]
    if not mine:
        return None
    near = [lead for own in evidence for lead in with_its_leads(own)]
    frames = [own.document.title for own in evidence] + [
        own.document.text[above.start : above.end]
        for own in evidence
        for above in own.block.governors
    ]
    known = frozenset(terms(" ".join(frames))).union(*(vocabulary(own) for own in near))
    asked = frozenset(terms(claim.title))
    stated = asked.union(*(vocabulary(own) for own in said.around(1)))
    for span, named in mine:
        if not known.isdisjoint(named) or any(named & owner(own.document) for own in evidence):
            continue
        is_new = all(named.isdisjoint(ledger(source).stems) for source in sources)
        if is_new and not (asked.isdisjoint(named) and sum(len(s.text) for s in sources) <= _BRIEF):
            continue  # An excerpt need not name the company that it is about.
        places = [other for own in evidence for other in own.around(2)] if is_new else evidence
        for own in places:
            rivals = (found for found, theirs in _names(own) if stated.isdisjoint(theirs))
            if rival := next(rivals, None):
                return Mismatch("unconfirmed", "other_name", span, rival)
    return None


def swapped_parties(said: Sentence, found: Sentence) -> Mismatch | None:
    """ "A indemnifies B" for "B indemnifies A": the same words between two names, turned round."""
    theirs = _names(found)
    mine = _names(said) if len(theirs) > 1 else []
    for (one, first), (other, second) in permutations(mine, 2):
        between = _between(said.document, one, other)
        turned = [
            (a, b)
            for (a, x), (b, y) in permutations(theirs, 2)
            if x == second and y == first and _between(found.document, a, b) == between
        ]
        if first != second and terms(" ".join(between)) and turned:
            here, there = (
                said.document.span(one.start, other.end),
                found.document.span(turned[0][0].start, turned[0][1].end),
            )
            return Mismatch("unconfirmed", "turned_round", here, there, firm=True)
    return None


def _between(document: Document, one: Span, other: Span) -> list[str]:
    return document.wording.words[slice(*map(document.wording.word_at, (one.end, other.start)))]


@once
def _names(sentence: Sentence) -> list[tuple[Span, frozenset[str]]]:
    """Each whole name, with its terms."""
    document, runs = sentence.document, dict[tuple[int, int], set[str]]()
    if sentence.block.table:
        return []
    for token in names_in(sentence)[: 4 * _MOST_NAMES]:
        runs.setdefault(whole_name(document, token), set()).add(token.value)
    return [(document.span_of_words(*run), frozenset(own)) for run, own in runs.items()][
        :_MOST_NAMES
    ]


def other_side(said: Sentence, found: Sentence) -> Mismatch | None:
    """Who does for who undergoes, under one stem: "agravante" for "agravado"."""
    mine, theirs = _last_places(said), _last_places(found)
    side = partial(_side, said.document.scan.language)
    root = partial(_root, said.document.scan.language)
    sides = {root(word): word for word in sorted(theirs.keys() - mine.keys()) if side(word)}
    for word in sorted(mine.keys() - theirs.keys()) if sides else ():
        other = sides.get(root(word))
        if (
            other
            and {side(word), side(other)} == {"agent", "patient"}
            and _is_a_noun(found, theirs[other])
            and _is_a_noun(said, mine[word])
        ):
            one, another = (
                own.document.span_of_words(at, at + 1)
                for own, at in ((said, mine[word]), (found, theirs[other]))
            )
            return Mismatch("unconfirmed", "exchanged", one, another, firm=True)
    return None


def _last_places(sentence: Sentence) -> dict[str, int]:
    own = sentence.words
    return dict(zip(sentence.document.wording.words[own.start : own.stop], own, strict=True))


@cache
def _endings(language: str) -> re.Pattern[str]:
    sides = (
        f"(?P<{side}>{'|'.join(table(language, 'words')[side])})" for side in ("agent", "patient")
    )
    return re.compile(f"(?:{'|'.join(sides)})$")


def _side(language: str, word: str) -> str | None:
    found = _endings(language).search(word)
    return found and found.lastgroup


def _root(language: str, word: str) -> str:
    """What both sides keep of their verb: "loc" of "locador" and "locatário"."""
    return re.sub(r"(?:at|[aei])$", "", _endings(language).sub("", word))


def _is_a_noun(sentence: Sentence, word: int) -> bool:
    """ "Foi contratada" is a verb."""
    return not word or not is_auxiliary(sentence.document, word - 1)
