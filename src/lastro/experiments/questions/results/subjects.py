"""The words by which a question may name what a statement is of.

A statement's slots hold all that may be about its figure, which suits a check. A question needs
the very phrase, so it is asked only where one phrase accounts for the words around the figure.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from lastro.experiments.questions.results.phrases import (
    as_a_part,
    connects,
    head_of,
    is_a_verb,
    is_nominal,
    reports,
    trimmed,
)
from lastro.experiments.questions.results.vocabulary import section
from lastro.experiments.questions.results.words import Lexeme
from lastro.reading.statements import Statement
from lastro.reading.tokens import FACETS

_LONGEST_PHRASE = 24  # words
_BILLION = 10**9


class Subject(NamedTuple):
    """The phrase that names a figure, and what else its sentence says of it."""

    name: list[Lexeme]
    head: Lexeme
    # What stands between the name and the figure, and just after the figure.
    predicate: list[Lexeme]
    # What the sentence has before, and the question leaves out.
    lead: list[Lexeme]
    # The part of the business that it is of, with no preposition: "Clocks segment".
    part: Sequence[Lexeme] = ()
    # What it is a share of: the "sales" of "was 21% of sales".
    whole: Sequence[Lexeme] = ()
    # The verb of "repaid $5 million of debt", where the figure is not the debt.
    action: str = ""
    # Whether it is only the object of some verb, and no clause is about it.
    is_in_passing: bool = False


class SubjectFinder:
    """Finds the subjects of one sentence's statements."""

    def __init__(self, words: list[Lexeme]) -> None:
        self._words = words
        self._places = {t.fact.start: at for at, w in enumerate(words) for t in w.tokens if t.fact}

    def find(self, statement: Statement) -> Subject | None:
        """Its subject, or None if the sentence is not plain enough to tell."""
        ends = statement.ends or (statement,)
        places = [self._places.get(s.fact.start) for s in (statement.group[0], ends[0], ends[-1])]
        first, low, last = places
        if first is None or low is None or last is None or self._is_cut_in_two(low, last):
            return None
        if first == low and (subject := self._after(low, last, statement.role == "change")):
            return subject
        if first == low and (subject := self._qualified(low, last)):
            return subject
        group = {self._places.get(other.fact.start) for other in statement.group}
        between = [self._words[at] for at in range(first, low) if at not in group]
        subject = self._before(first)
        if not subject or not all(connects(w) or w.marks("or", "compare") for w in between):
            return None
        return self._with_what_follows(
            subject._replace(predicate=subject.predicate + between), last
        )

    def _is_cut_in_two(self, first: int, last: int) -> bool:
        """Whether it is a part of a figure such as "2 trillion, 642 billion won"."""
        around = (*self._words[max(first - 1, 0) : first + 1], None, *self._words[last : last + 2])
        for one, other in pairwise(around):
            if one and other and one.has("figure") and other.has("figure"):
                amount = getattr(one.tokens[-1].fact, "amount", 0)
                is_round = amount >= _BILLION and not amount % _BILLION
                if is_round or not other.follows_a_pause:
                    return True
        return False

    def _before(self, figure: int) -> Subject | None:
        """Of "net sales rose 5%" and "we reported net income of $5"."""
        words, end = self._words, figure
        while end and (connects(words[end - 1]) or self._joins_verbs(end - 1)):
            end -= 1
        # These end a name: "earnings per share", "lucro ajustado".
        while end < figure and words[end].has(*FACETS) and not words[end].follows_a_pause:
            if words[end].folded in section(words[end].language, "bases"):
                break
            end += 1
        predicate, start = words[end:figure], self._start_of_the_name(end)
        has_a_verb = any(map(is_a_verb, predicate))
        is_tied = has_a_verb or any(word.marks("of", "between") for word in predicate[-3:])
        # "Clocks had $5" names no measure, but "sales had a rise of 5%" does.
        has_an_object = any(map(reports, predicate)) and not any(
            w.is_listed("changes") for w in predicate
        )
        if start == end or not is_tied or has_an_object:
            return None
        opens = not start or words[start].follows_a_pause or words[start].marks("and")
        before = words[start - 1]
        is_brought_in = (
            reports(before)
            or before.marks("clause")
            or before.is_listed("bringing")
            or any(token.meaning == ("status", "forecast") for token in before.tokens)
        )
        # Any other verb may have it as its object, but not "higher revenue of $5".
        is_an_object = not has_a_verb and before.has("weak") and not before.has("direction")
        if not (opens or is_brought_in or is_an_object):
            return None
        subject = _named(
            words[start:end],
            predicate,
            words[:start],
            has_a_verb and opens and not predicate[0].follows_a_pause,
        )
        return subject and subject._replace(is_in_passing=not (opens or is_brought_in))

    def _joins_verbs(self, at: int) -> bool:
        """The "and" of "was strong and rose 5%"."""
        words = self._words
        is_between = at > 0 and words[at - 1].is_listed("praise") and is_a_verb(words[at + 1])
        return is_between and words[at].marks("and")

    def _start_of_the_name(self, end: int) -> int:
        words, start = self._words, end
        while start and is_nominal(words[start - 1]):
            start -= 1
            if words[start].follows_a_pause:
                return start
        joints = [at for at in range(start, end) if words[at].marks("and")]
        # "…on higher prices and gross margin was"
        return joints[-1] if joints and start and not reports(words[start - 1]) else start

    def _after(self, first: int, last: int, is_a_change: bool) -> Subject | None:
        """Of "we had $88 million of cash", "we repaid $5 of debt" and "a 5% rise in sales"."""
        words, actions = self._words, section(self._words[first].language, "actions")
        opening = (
            last + 1 + (is_a_change and any(w.has("direction") for w in words[last + 1 : last + 2]))
        )
        phrase = self._name_from(opening)
        if not phrase or not phrase[0].marks("of", "in", "to"):
            return None
        if is_a_change:
            nouns = [
                w
                for w in (*words[max(first - 2, 0) : first], *words[last + 1 : opening])
                if w.is_listed("changes")
            ]
            is_named = self._before(first) is not None
            lead = words[: max(first - 2, 0)]
            return _named(phrase[1:], nouns, lead, False, True) if nouns and not is_named else None
        at = first - 1
        while at >= 0 and not (words[at].folded in actions or words[at].is_listed("holding")):
            if words[at].has("direction", "status") or not connects(words[at]):
                return None
            at -= 1
        if at < 0:
            return None
        action = words[at].folded if words[at].folded in actions else ""
        subject = _named(phrase[1:], phrase[:1], words[: at + 1], bool(action))
        return subject and subject._replace(action=action)

    def _qualified(self, first: int, last: int) -> Subject | None:
        """Of "a 76% retention rate", "22% sales growth" and "we lost $0.39 per share"."""
        words = self._words
        lead = words[:first]
        while lead and lead[-1].is_listed("articles", "padding", "praise"):
            lead = lead[:-1]
        if not lead or not (reports(lead[-1]) or lead[-1].is_listed("holding", "earning")):
            return None
        if lead[-1].is_listed("earning"):
            is_per_share = any(word.has("share") for word in words[last + 1 : last + 2])
            is_plain = is_per_share and not self._is_narrowed(last + 2)
            return (
                Subject(lead[-1:], lead[-1], [], lead[:-1], action=lead[-1].folded)
                if is_plain
                else None
            )
        ways = list(takewhile(lambda word: word.has("direction"), words[last + 1 : last + 2]))
        start = last + 1 + len(ways)
        phrase = list(
            takewhile(
                lambda w: is_nominal(w) and not w.has("mark", "link"), self._phrase_from(start)
            )
        )
        following = words[start + len(phrase) :][:1]
        if not phrase or not phrase[0].tokens or self._is_narrowed(start + len(phrase)):
            return None
        if any(word.marks("in", "of", "from") for word in following):
            return None
        ways += (word for word in following if word.is_listed("changes"))
        return _named(phrase, ways, lead, False, True)

    def _name_from(self, at: int) -> list[Lexeme]:
        """The name that starts at a word. Empty if what follows it narrows it further."""
        phrase = list(takewhile(is_nominal, self._phrase_from(at)))
        following = self._words[at + len(phrase) :][:1]
        goes_on = takewhile(is_nominal, self._words[at + len(phrase) : at + len(phrase) + 4])
        is_a_list = any(n and word.marks("and") for n, word in enumerate(goes_on))
        if is_a_list or self._is_narrowed(at + len(phrase)):
            return []
        if not following or following[0].follows_a_pause or following[0].has("link"):
            joints = [n for n, word in enumerate(phrase) if word.marks("and")]
            return phrase[: joints[1]] if joints[1:] else phrase
        # "…of cash and repaid", but not "…of cash held abroad".
        joint = max((n for n, word in enumerate(phrase) if word.marks("and")), default=0)
        return phrase[:joint] if joint or following[0].has("weak") else phrase

    def _phrase_from(self, at: int) -> list[Lexeme]:
        following = self._words[at : at + _LONGEST_PHRASE]
        return list(takewhile(lambda word: not word.follows_a_pause, following))

    def _is_narrowed(self, at: int) -> bool:
        return any(word.is_listed("narrowing") for word in self._words[at : at + 2])

    def _with_what_follows(self, subject: Subject, figure: int) -> Subject | None:
        """With the part or the whole that follows the figure. None if other words narrow it."""
        phrase = self._phrase_from(figure + 1)
        own = list(takewhile(lambda w: not w.has("link", "figure", "status", "direction"), phrase))
        if self._is_narrowed(figure + 1 + len(own)) or any(w.is_listed("narrowing") for w in own):
            return None
        subject = subject._replace(predicate=[*subject.predicate, *takewhile(connects, phrase)])
        start = next((at for at, word in enumerate(own) if not connects(word)), None)
        if start is None:
            return subject
        preposition = next((w for w in reversed(own[:start]) if not w.is_listed("articles")), None)
        if preposition and preposition.is_listed("causes"):
            return subject
        if preposition is own[0] and own[0].marks("of") and head_of(trimmed(own), False):
            return subject._replace(whole=trimmed(own))
        part = as_a_part(own[start:]) if preposition and preposition.marks("in") else None
        return subject._replace(part=part) if part and not subject.part else None


def _named(
    phrase: Sequence[Lexeme],
    predicate: list[Lexeme],
    lead: list[Lexeme],
    is_a_subject: bool,
    is_in_passing: bool = False,
) -> Subject | None:
    name = trimmed(phrase)
    head = head_of(name, is_a_subject)
    if head is None:
        return None
    part, lead = _leading_part(lead)
    return Subject(name, head, predicate, lead, part, is_in_passing=is_in_passing)


def _leading_part(lead: list[Lexeme]) -> tuple[list[Lexeme], list[Lexeme]]:
    """The "Clocks" of "In Clocks, …" or "Clocks reported…", and the rest of the lead."""
    if any(word.has("figure") for word in lead):
        return [], lead
    starts = [at for at, word in enumerate(lead) if not at or word.follows_a_pause]
    for start, end in reversed(list(pairwise([*starts, len(lead)]))):
        phrase = lead[start:end]
        is_an_agent = end == len(lead) and reports(phrase[-1])
        opening = next((w for w in phrase if not (w.is_listed("openers") or w.marks("and"))), None)
        is_a_frame = opening is not None and opening.marks("in")
        if (is_an_agent or is_a_frame) and (part := as_a_part(phrase[: len(phrase) - is_an_agent])):
            return part, lead[:start] + lead[end:]
    return [], lead
