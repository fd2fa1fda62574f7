"""Cut a thesis into what it lays down, its conditions and exceptions, and its concessions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from lastro.documents.document import Document
from lastro.documents.negation import denies, exception_length, follows_a_mark, phrase_length
from lastro.law.subjects import subject_terms
from lastro.results.types import Span

# After the main one: "salvo se", "desde que", "ainda que", "haja ou não" and "sempre".
Role = Literal["main", "exception", "condition", "concession", "indifference", "universal"]
LIMITS: tuple[Role, ...] = ("exception", "condition")
WIDENINGS: tuple[Role, ...] = ("concession", "indifference", "universal")
_OPENERS: dict[str, Role] = {
    "indifference": "indifference",
    "concessions": "concession",
    "provisos": "condition",
    "without_limit": "universal",
}


class Thesis(NamedTuple):
    """The words of a document that say something of the law, by their numbers."""

    document: Document
    words: Sequence[int]

    def terms(self, words: Iterable[int] | None = None) -> frozenset[str]:
        """The stems of its content words, or of some of them."""
        written = self.document.wording.words
        chosen = self.words if words is None else words
        return frozenset(subject_terms(" ".join(written[at] for at in chosen)))

    def in_order(self) -> list[str]:
        """The same stems, as they stand."""
        return subject_terms(" ".join(self.document.wording.words[at] for at in self.words))


class ThesisClause(NamedTuple):
    """A stretch of a thesis. `words` and `terms` are those after the words that open it."""

    role: Role
    span: Span
    words: list[int]
    terms: frozenset[str]
    is_denied: bool


def read_clauses(thesis: Thesis) -> Iterator[ThesisClause]:
    """A thesis's clauses. Each runs from a punctuation mark or an opening word to the next."""
    document = thesis.document
    # Each clause's role, its first word, and its words after the opening ones.
    runs: list[tuple[Role, int, list[int]]] = []
    opened = 0
    for at in thesis.words:
        if at < opened:
            continue
        role, length = _opening(document, at)
        # "Salvo se" opens one clause, not two.
        continues = bool(runs) and not runs[-1][2] and runs[-1][0] != "main"
        if (length and not continues) or not runs or _is_set_off(document, at):
            runs.append((role, at, []))
        if length:
            opened = at + length
        else:
            runs[-1][2].append(at)
    for role, first, words in runs:
        last = words[-1] + 1 if words else first + max(_opening(document, first)[1], 1)
        is_denied = role != "main" and any(denies(document, at) for at in range(first, last))
        span = document.span_of_words(first, last)
        yield ThesisClause(role, span, words, thesis.terms(words), is_denied)


def _is_set_off(document: Document, at: int) -> bool:
    return follows_a_mark(document, at) or "." in document.wording.gap_before(at)


def _opening(document: Document, at: int) -> tuple[Role, int]:
    """The kind of clause that a word opens, and how many words do that."""
    if phrase_length(document, at, "no_scope"):
        return "main", 0
    if at and phrase_length(document, at - 1, "no_scope") > 1:
        return "main", 0
    found = [(phrase_length(document, at, key), role) for key, role in _OPENERS.items()]
    length, role = max(found, key=lambda opening: opening[0])
    if not length and (length := exception_length(document, at)):
        return "exception", length
    if not length and _is_an_if(document, at):
        return "condition", 1
    return (role, length) if length else ("main", 0)


def _is_an_if(document: Document, at: int) -> bool:
    """Whether "se" is no pronoun: it follows a mark, or leads a subjunctive or a participle."""
    words = document.wording.words
    if words[at] != "se" or document.wording.gap_before(at).endswith("-"):
        return False
    following = "".join(words[at + 1 : at + 2])
    is_a_pronoun = bool(at) and words[at - 1] in ("nao", "que", "de", "a", "para", "pode", "deve")
    leads = following.endswith(("r", "rem", "do", "da")) or following in ("o", "a", "nao", "ja")
    return not at or follows_a_mark(document, at) or (leads and not is_a_pronoun)
