"""Tell a refusal from a claim: a clause declines when the speaker or the source does not know."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lastro.text.folding import Folded
from lastro.text.refusal_patterns import RefusalPatterns, patterns_for
from lastro.text.sentences import MARKER, sentence_spans

Span = tuple[int, int]

_EDGE = " \t\r\n.,;:!?¿¡…\"'()[]-_`#>•。।،؟"
_MARKERS = re.compile(MARKER)
_LABEL = re.compile(r"^(?:a|answer|resposta|r): ")
# A figure that could be checked: not a year, nor part of a name such as Q4 or 10-K.
_FIGURE = re.compile(r"[$€£] ?\d|\d ?%|(?<![\w.,/-])(?!(?:19|20)\d\d\b)\d++(?![\w/-])")
# A sentence with more commas than this is a list, and each of them would be tried in turn.
_MOST_JOINTS = 12


@dataclass(frozen=True, slots=True)
class Stance:
    """The spans of the clauses that decline, and of those that assert something.

    A text that declines nowhere is not cut into clauses: all of it is one assertion.
    """

    declines: tuple[Span, ...]
    assertions: tuple[Span, ...]

    @property
    def abstains(self) -> bool:
        """Whether the text declines, and asserts nothing."""
        return bool(self.declines) and not self.assertions


def read_stance(text: str) -> Stance:
    """Which clauses of a text decline to answer, and which assert something."""
    if languages := patterns_for(Folded(text).text):
        sentences = [(start, Folded(text[start:end])) for start, end in sentence_spans(text)]
        for patterns in languages:
            declines, assertions = _sort_clauses(sentences, patterns, languages)
            if declines:
                return Stance(tuple(declines), tuple(assertions))
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    return Stance((), ((start, end),) if start < end else ())


def _sort_clauses(
    sentences: list[tuple[int, Folded]], patterns: RefusalPatterns, languages: list[RefusalPatterns]
) -> tuple[list[Span], list[Span]]:
    """The spans that decline and those that assert. Both are empty if none declines."""
    declines: list[Span] = []
    others: list[tuple[str, Span]] = []
    for offset, sentence in sentences:
        for start, end, declining in _clauses(sentence.text, patterns):
            piece = sentence.text[start:end]
            if clause := _plain(piece):
                start += len(piece) - len(piece.lstrip(_EDGE))
                end -= len(piece) - len(piece.rstrip(_EDGE))
                start, end = sentence.span(start, end)
                if declining:
                    declines.append((offset + start, offset + end))
                else:
                    others.append((clause, (offset + start, offset + end)))
    if not declines:
        return [], []
    assertions = []
    for clause, span in others:
        # A reply may decline twice, in two languages.
        if any(other.declines.search(clause) for other in languages if other is not patterns):
            declines.append(span)
        elif _asserts(clause, patterns):
            assertions.append(span)
    return sorted(declines), assertions


def _plain(piece: str) -> str:
    words = " ".join(_MARKERS.sub("", piece).split()).strip(_EDGE)
    return _LABEL.sub("", words)


def _clauses(sentence: str, patterns: RefusalPatterns) -> Iterator[tuple[int, int, bool]]:
    """Each clause's span, and whether it declines."""
    start, concedes = 0, False
    for boundary in (*patterns.boundary.finditer(sentence), None):
        end = boundary.start() if boundary else len(sentence)
        if _declines(sentence[start:end], patterns) or _ends_in_a_refusal(
            sentence[start:end], patterns
        ):
            yield from _split_around_a_refusal(sentence, start, end, concedes, patterns)
        else:
            yield start, end, False
        if boundary:
            start = boundary.end()
            concedes = bool(patterns.of("concessions").fullmatch(boundary["turn"] or ""))


def _declines(piece: str, patterns: RefusalPatterns) -> bool:
    return patterns.declines.search(_plain(piece)) is not None


def _ends_in_a_refusal(piece: str, patterns: RefusalPatterns) -> bool:
    """Some forms hold only at the start of a clause, which may follow an apology: "Sorry, N/A"."""
    opening, comma, rest = piece.partition(",")
    return bool(comma) and _is_an_opening(_plain(opening), patterns) and _declines(rest, patterns)


def _is_an_opening(clause: str, patterns: RefusalPatterns) -> bool:
    return bool(patterns.of("asides").match(clause))


def _split_around_a_refusal(
    sentence: str, start: int, end: int, concedes: bool, patterns: RefusalPatterns
) -> Iterator[tuple[int, int, bool]]:
    """Cut off what is only joined to a refusal: "Sales were flat, and the text gives no cause"."""
    joints = list(patterns.joint.finditer(sentence, start, end))[:_MOST_JOINTS]
    concedes = concedes or bool(patterns.of("concessions").match(_plain(sentence[start:end])))
    for joint in reversed(joints):
        before = sentence[start : joint.start()]
        if (
            _declines(sentence[joint.end() : end], patterns)
            and not _declines(before, patterns)
            and _stands_alone(_plain(before), patterns)
        ):
            yield start, joint.start(), False
            start = joint.end()
            break
    for joint in joints:
        rest = _plain(sentence[joint.end() : end])
        if joint.start() <= start or not _declines(sentence[start : joint.start()], patterns):
            continue
        if (concedes and "," in joint[0]) or _is_a_new_clause(rest, patterns):
            yield start, joint.start(), True
            yield joint.end(), end, _declines(rest, patterns)
            return
    yield start, end, True


def _stands_alone(opening: str, patterns: RefusalPatterns) -> bool:
    if patterns.of("guesses").search(opening):
        return True
    has_verb = patterns.of("verbs").search(opening) is not None
    if patterns.of("preambles").match(opening):
        return has_verb and _FIGURE.search(opening) is not None
    return has_verb or _FIGURE.search(opening) is not None


def _is_a_new_clause(rest: str, patterns: RefusalPatterns) -> bool:
    if patterns.of("guesses").match(rest):
        return True
    if patterns.of("questions").match(rest):
        return False
    verb = patterns.of("verbs").search(rest, 0, 60)
    return verb is not None and _FIGURE.search(rest, verb.end()) is not None


def _asserts(clause: str, patterns: RefusalPatterns) -> bool:
    if opening := patterns.of("openings").match(clause):
        clause = clause[opening.end() :].lstrip(", ") or clause
    if _FIGURE.search(clause) or patterns.of("guesses").match(clause):
        return True
    last_part = clause.rpartition(", ")[2]
    if patterns.of("guesses").match(last_part):
        return True
    return not (patterns.of("asides").search(clause) or patterns.of("asides").match(last_part))
