"""What a document's word does in its sentence: deny, make an exception, start a clause."""

import re
from functools import cache

from lastro.documents.document import Document
from lastro.languages import table, words_of_all_languages
from lastro.text.patterns import any_of

_CLAUSE_MARKS = re.compile(r"[,;:()\"]|--|\s-\s")
_PAUSE = re.compile(r"[,;:.!]|--|\s-|-\s")
_LONGEST_PHRASE = 5


@cache
def listed(key: str) -> frozenset[str]:
    """A list of `cuts.toml`, in all languages."""
    return words_of_all_languages("cuts", key)


@cache
def _phrases(key: str) -> re.Pattern[str]:
    return re.compile(rf"{any_of(listed(key))}(?!\S)")


@cache
def first_words(key: str) -> frozenset[str]:
    """The words that open the phrases of a list."""
    return frozenset(phrase.split()[0] for phrase in listed(key))


def phrase_length(source: Document, index: int, key: str) -> int:
    """The number of words in the phrase of a list that starts at a word, or 0."""
    if first_words(key).isdisjoint(source.wording.words[index : index + 1]):
        return 0
    found = _phrases(key).match(" ".join(source.wording.words[index : index + _LONGEST_PHRASE]))
    return found[0].count(" ") + 1 if found else 0


def _in_an_idiom(source: Document, index: int) -> bool:
    return any(
        phrase_length(source, index - back, "idioms") > back for back in (0, 1) if back <= index
    )


def exception_length(source: Document, index: int) -> int:
    """The number of words in the "except" that starts at a word, or 0."""
    length = phrase_length(source, index, "exceptions")
    return length if length and not _in_an_idiom(source, index) else 0


@cache
def _denials() -> frozenset[str]:
    return words_of_all_languages("words", "negations") | listed("denials")


def may_deny(word: str) -> bool:
    """Whether a folded word denies in some context."""
    return word in _denials() or word in listed("predicates") or word.endswith("n't")


def denies(source: Document, index: int) -> bool:
    """Whether a word denies where it stands."""
    word = source.wording.words[index]
    if not may_deny(word) or (word == "no" and source.scan.language != "en"):  # "em o"
        return False
    if word in ("no", "nao") and _stands_alone(source, index):
        return False
    is_a_predicate = word not in _denials() and not word.endswith("n't")
    if is_a_predicate and not (index and is_auxiliary(source, index - 1)):
        return False
    return not _in_an_idiom(source, index)


def _stands_alone(source: Document, index: int) -> bool:
    """Whether it answers something else: "No, layoffs are planned"."""
    wording = source.wording
    is_set_off = wording.words[index + 1 : index + 2] == [","] or _PAUSE.search(
        wording.gaps[index + 1]
    )
    opens = not index or wording.gaps[index].strip() or wording.words[index - 1] in listed("asides")
    return bool(is_set_off and opens)


def is_and(source: Document, index: int) -> bool:
    """Whether a word is the conjunction "e", which folding makes one with "é"."""
    start, end = source.wording.span(index, index + 1)
    return source.text[start:end] in ("e", "E")


def is_auxiliary(source: Document, index: int) -> bool:
    """Whether a word is an auxiliary verb."""
    return source.wording.words[index] in listed("auxiliaries") and not is_and(source, index)


def opens_a_clause(source: Document, index: int) -> bool:
    """Whether a word such as "but" opens a clause."""
    words = source.wording.words
    opener = words[index] in words_of_all_languages("words", "clause_openers")
    return opener and not (index and denies(source, index - 1))  # "not yet"


def follows_a_mark(source: Document, index: int) -> bool:
    """Whether a comma or another pause comes before a word."""
    gap = source.wording.gaps[index]
    return gap != " " and _CLAUSE_MARKS.search(gap) is not None


def starts_a_clause(source: Document, index: int) -> bool:
    """Whether a word opens a clause, or follows a pause."""
    return opens_a_clause(source, index) or follows_a_mark(source, index)


def subordinates(source: Document, index: int) -> bool:
    """Whether a word such as "because" opens a subordinate clause."""
    words = source.wording.words
    if words[index] not in table(source.scan.language, "cuts")["subordinators"]:
        return False
    return not index or words[index - 1] not in listed("bridges")
