"""Say what an answer is when no gold was found in it: partial, wrong, or beyond telling."""

from collections.abc import Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import opposites, place_of, words
from lastro.grading.numbered import is_its_number
from lastro.grading.results import Reason, Verdict
from lastro.grading.search import Search
from lastro.grading.spelling import looks_alike
from lastro.grading.tokens import AnswerToken
from lastro.grading.values import compare_values
from lastro.text.folding import fold

_ORDER = ("partial", "undecided", "wrong")


def explain_miss(search: Search, golds: Sequence[Gold]) -> Verdict:
    """Return the best verdict on an answer in which no gold was found."""
    # A name that is listed in lower case too would pass there for a description.
    names = {tuple(gold.passage.words) for gold in golds if gold.is_a_name}
    golds = [gold for gold in golds if gold.is_a_name or tuple(gold.passage.words) not in names]
    verdicts = [_value(search, gold) if gold.is_a_value else _words(search, gold) for gold in golds]
    best = min(verdicts, key=lambda v: (_ORDER.index(v.outcome), v.reasons == ("different",)))
    if best.reasons == ("less_specific",) and best.span:
        # Morocco is not part of the answer Mauritania, whatever a stray alias has in it.
        said = search.answer.text[slice(*best.span)]
        if place_of(said) and any(set(name).isdisjoint(fold(said).split()) for name in names):
            return Verdict("wrong", ("different",))
    return best


def _value(search: Search, gold: Gold) -> Verdict:
    tokens = search.tokens
    given = [at for at in search.numeric if not search.was_asked(tokens[at])] or search.numeric
    if not given:
        return Verdict("wrong", ("different",))
    standings = {at: compare_values(tokens[at], gold.terms[0]) for at in given}
    at = next((at for at in given if standings[at][0] in _ORDER[:2]), given[0])
    outcome, reason = standings[at]
    if is_its_number(tokens[at], gold.terms[0].fact) and search.names_nothing_but(at):
        outcome, reason = "partial", "less_specific"
    if len(gold.terms) > 1:
        found = {at for term in gold.terms for at in search.hits(term, gold)}
        some = found >= set(given) and not all(search.hits(term, gold) for term in gold.terms)
        outcome, reason = ("partial", "part_of_set") if some else ("wrong", "value")
        if any(_is_unread(token) for token in gold.terms):
            outcome, reason = "undecided", "not_comparable"
    if outcome == "variant" or (outcome == "partial" and search.was_asked(tokens[at])):
        outcome, reason = "wrong", "different"
    return Verdict(outcome, (reason,), gold.alias, search.answer.span(at, at))


def _is_unread(token: AnswerToken) -> bool:
    parts = token.expression.walk() if token.expression else ()
    return any(part.operator == "unread" for part in parts)


def _words(search: Search, gold: Gold) -> Verdict:
    tokens = search.tokens
    hits = [search.hits(term, gold) for term in gold.terms]
    found = {at for own in hits for at in own if not search.was_asked(tokens[at])}
    novel = search.novel
    if search.numeric and any(map(_is_unread, gold.terms)):
        return Verdict("undecided", ("not_comparable",), gold.alias)
    if found:
        span = search.answer.span(min(found), max(found))
        if len(novel) <= 2 and brings_another_unit(search, gold):
            return Verdict("wrong", ("unit",), gold.alias, span)
        if found.issuperset(novel) and not all(hits):
            lost = (term.word for term, own in zip(gold.terms, hits, strict=True) if not own)
            if len(gold.terms) > 2 and list(lost) in ([word] for word in words("negations")):
                return Verdict("wrong", ("denied",), gold.alias, span)
            if _names_something_else(search, gold, found):
                return Verdict("wrong", ("near_neighbour",), gold.alias, span)
            reason: Reason = "part_of_set" if gold.is_a_list else "less_specific"
            return Verdict("partial", (reason,), gold.alias, span)
        if gold.is_a_list and _has_a_whole_member(gold, [bool(own) for own in hits]):
            return Verdict("partial", ("part_of_set",), gold.alias, span)
        generic = words("kinds") | words("titles") | words("qualifiers")
        telling = any(tokens[at].word not in generic for at in found)
        if telling and _is_a_description(gold) and not _contradicts(search, gold):
            return Verdict("undecided", ("possible_paraphrase",), gold.alias, span)
        if len(novel) <= len(gold.terms) + 1:
            return Verdict("wrong", ("near_neighbour",), gold.alias, span)
    elif len(novel) == len(gold.terms) == 1 and looks_alike(
        tokens[novel[0]].word, gold.terms[0].word
    ):
        return Verdict(
            "wrong", ("near_neighbour",), gold.alias, search.answer.span(novel[0], novel[0])
        )
    return Verdict("wrong", ("different",))


def brings_another_unit(search: Search, gold: Gold) -> bool:
    """Return whether the gold has a unit that is not read as one, and the answer another."""
    if len(gold.terms) != 2 or not gold.terms[0].numeric or gold.terms[1].numeric:
        return False
    if getattr(gold.terms[0].fact, "unit", None) or search.hits(gold.terms[1], gold):
        return False
    return any(getattr(search.tokens[at].fact, "unit", None) for at in search.numeric)


def _names_something_else(search: Search, gold: Gold, found: set[int]) -> bool:
    """ "Guinea" is not less than Papua New Guinea, nor "York" than New York."""
    said = " ".join(search.answer.words[at] for at in sorted(found))
    # Nor is CO less than CO2.
    formula = any(term.numeric and not term.gap for term in gold.terms[1:])
    return not gold.is_a_list and (
        formula or gold.terms[0].word == "new" or bool(gold.place and place_of(said))
    )


def _has_a_whole_member(gold: Gold, found: list[bool]) -> bool:
    members: list[list[bool]] = [[]]
    previous_end = 0
    for term, is_found in zip(gold.terms, found, strict=True):
        between = gold.passage.text[previous_end : term.start].lower()
        if (
            "," in between
            or "&" in between
            or not words("conjunctions").isdisjoint(between.split())
        ):
            members.append([])
        members[-1].append(is_found)
        previous_end = term.end
    return any(member and all(member) for member in members)


def _is_a_description(gold: Gold) -> bool:
    return not gold.is_a_name and len(gold.terms) > 2


def _contradicts(search: Search, gold: Gold) -> bool:
    """Whether the answer changes a figure of the gold's, or reverses one of its words."""
    lost = [term for term in gold.terms if not search.hits(term, gold)]
    if any(term.numeric for term in lost):
        found = {at for term in gold.terms if term.numeric for at in search.hits(term, gold)}
        if any(
            at not in found and not search.was_asked(search.tokens[at]) for at in search.numeric
        ):
            return True
    return has_an_opposite(search, gold)


def has_an_opposite(search: Search, gold: Gold) -> bool:
    """Return whether the answer has the opposite of a word of the gold that it lacks."""
    lost = (term for term in gold.terms if not search.hits(term, gold))
    said = set(search.answer.words) - set(gold.passage.words)
    return any(not said.isdisjoint(opposites().get(term.word, ())) for term in lost)
