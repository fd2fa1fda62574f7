"""Cut a text into words and figures, each with its place, its value and its fact."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal

from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact, Moment, Quantity
from lastro.grading.joins import join_dates, join_numbers
from lastro.grading.lexicon import phrases, standard_words, tables, values, words
from lastro.grading.notation import join_notation
from lastro.grading.signs import join_signs, negate_values
from lastro.grading.tokens import AnswerToken
from lastro.text.folding import Folded
from lastro.text.scripts import LATIN, script_of
from lastro.text.sentences import MARKER, sentence_spans

_TOKEN = re.compile(
    rf"(?P<marker>(?!^){MARKER})"
    r"|(?:[a-z]\.){1,5}[a-z](?![a-z])(?:\.(?= ))?"  # U.S.A.
    r"|\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th|'?s|\.?[oa])(?![a-z]))?"
    r"|[a-z\u00df-\u02af]+(?:\+\+|#)?"  # C++ is not C
    r"|[\u30a1-\u30fa\u30fc]+|[\u3041-\u309f]+|不是|或者?|是|的|(?:(?!不是|[或是的])[\u3400-\u9fff])+"
    # Python's \w leaves out vowel signs.
    r"|(?:[^\W\d_a-z]|[\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e]"
    r"|(?<=[\u05d0-\u05ea])')+"
)
_ROMAN = re.compile(r"(?=.)m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_DIGITS = re.compile(r"(\d{1,18})(?:st|nd|rd|th|\.?[oa])?")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_QUOTES = tuple("\"'“”‘’")
# American usage puts the full stop inside.
_CLOSING_QUOTE = re.compile(r"[.,]?[\"'“”‘’]")
_SPACE_IN_A_NAME = re.compile(r"[ \u00a0·・'’\"“”*-]*")


class TokenizedText:
    """A text and its tokens. With `notation`, an expression or a time of day is one token."""

    def __init__(
        self,
        text: str,
        stated: str | None = None,
        fallback: str | None = None,
        *,
        notation: bool = False,
    ) -> None:
        self.text = text
        folded = Folded(text.translate(_SUBSCRIPTS))
        scan = Scan(folded, stated, fallback)
        self.language = scan.language
        self.tokens = join_signs(list(_tokens(folded, scan.language)), text)
        self._attach(read_facts(scan, with_doubtful=True))
        join_numbers(self.tokens)
        join_dates(self.tokens, text)
        negate_values(self.tokens)
        if notation:
            self.tokens = join_notation(self.tokens, scan)
        self.words = [token.word for token in self.tokens]

    def _attach(self, facts: list[Fact]) -> None:
        ends = [token.end for token in self.tokens]
        for fact in facts:
            at = bisect_right(ends, fact.start)
            while at < len(ends) and (token := self.tokens[at]).start < fact.end:
                token.fact, token.filler = fact, False
                token.number = _plain_number(fact)
                at += 1

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Return the offsets of a run of tokens, with the whole of any figure at its ends."""
        one, other = self.tokens[first], self.tokens[last]
        start = min(one.start, one.fact.start) if one.fact else one.start
        return start, max(other.end, other.fact.end) if other.fact else other.end

    def end_of_value(self, at: int) -> int:
        """Return the last token of the figure or date that a token is part of."""
        fact, number = self.tokens[at].fact, self.tokens[at].number
        for last in range(at, len(self.tokens) - 1):
            token = self.tokens[last + 1]
            if not ((fact and token.fact is fact) or (number and token.number is number)):
                return last
        return len(self.tokens) - 1

    def joined(self, at: int) -> bool:
        """Whether a token follows the one before with no punctuation that would end a name."""
        if not 0 < at < len(self.tokens):
            return False
        token, before = self.tokens[at], self.tokens[at - 1]
        shortened = len(before.word) == 1 or before.word in words("titles")
        gap = token.gap.removeprefix(".") if shortened else token.gap
        return _SPACE_IN_A_NAME.fullmatch(gap) is not None

    def is_a_fall(self, at: int) -> bool:
        """Whether the figure that starts at a token is a loss or a fall, told with no sign."""
        fact, after = self.tokens[at].fact, self.end_of_value(at) + 1
        following = self.tokens[after : after + 1]
        return (isinstance(fact, Quantity) and fact.amount > 0) and (
            self.phrase_before(at, "falls_before")
            or any(t.word in words("falls_after") and t.gap in (" ", "% ") for t in following)
        )

    def phrase_at(self, at: int, key: str) -> int:
        """Return the length of the longest of a list's phrases that starts at a token, or 0."""
        listed = phrases(key)
        fits = (n for n in (3, 2, 1) if at + n <= len(self.words))
        return next((n for n in fits if tuple(self.words[at : at + n]) in listed), 0)

    def phrase_before(self, at: int, key: str) -> bool:
        """Return whether one of a list's phrases ends just before a token."""
        listed = phrases(key)
        return any(tuple(self.words[at - n : at]) in listed for n in (1, 2, 3) if n <= at)


def _tokens(folded: Folded, language: str) -> Iterator[AnswerToken]:
    text = folded.original
    starts = [start for start, _ in sentence_spans(text)]
    previous_end, previous_sentence = 0, -1
    all_capitals = text.isupper() and len(text.split()) > 2
    for found in _TOKEN.finditer(folded.text):
        if found["marker"]:
            continue
        start, end = folded.span(*found.span())
        word, written, gap = found[0], text[start:end], text[previous_end:start]
        word = word.replace("'s", "s") if word[0].isdigit() else word.replace(".", "")
        sentence = bisect_right(starts, start)
        opens = sentence != previous_sentence or "\n" in gap or ":" in gap
        script = LATIN if word.isascii() else script_of(word)
        quoted = gap.endswith(_QUOTES) and _CLOSING_QUOTE.match(text, end) is not None
        filler = not quoted and _is_a_filler(
            word, written.lower() if all_capitals else written, opens, language
        )
        number = _number(word, written)
        word = standard_words().get(word, word)
        yield AnswerToken(word, written, start, end, gap, sentence, opens, script, filler, number)
        previous_end, previous_sentence = end, sentence


def _is_a_filler(word: str, written: str, opens: bool, language: str) -> bool:
    """Not the last word of "Vitamin A" or "Dr. No", nor the first of "São Luís" or "no change"."""
    if word in words("particles") and written.islower():
        return True
    if word not in words("fillers"):
        return False
    if word in words("homographs") and word not in tables()[language].get("homographs", ()):
        return False
    if not written[0].isupper():
        return True
    if word in words("name_words"):
        return False
    return (opens and (len(word) == 1 or not written.isupper())) or word in words("minor_words")


def _number(word: str, written: str) -> Decimal | None:
    if found := _DIGITS.fullmatch(word):
        return Decimal(found[1])
    if (listed := values("ordinals").get(word, values("numbers").get(word))) is not None:
        return Decimal(listed)
    if _ROMAN.fullmatch(word) and _is_meant_as_roman(word, written):
        digits = [_ROMAN_DIGITS[letter] for letter in word]
        following = [*digits[1:], 0]
        return Decimal(sum(-d if d < n else d for d, n in zip(digits, following, strict=True)))
    if not word.isascii():
        for ending in words("ordinal_endings"):
            if (listed := values("numbers").get(word.removesuffix(ending))) is not None:
                return Decimal(listed)
    return None


def _is_meant_as_roman(word: str, written: str) -> bool:
    """ "DC", "mix" and "Xi" are words more often than numbers."""
    if set(word) <= set("ivx"):
        return word != "xi" or written != "Xi"
    return written.isupper() and (len(word) > 2 or word[0] in "lx")


def _plain_number(fact: Fact) -> Decimal | None:
    if isinstance(fact, Quantity):
        return fact.amount
    return Decimal(fact.value) if isinstance(fact, Moment) and fact.value.isdigit() else None
