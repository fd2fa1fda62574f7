"""Match a person's name: titles, initials, middle names, short forms and the surname alone."""

from collections.abc import Iterator, Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import short_names, words
from lastro.grading.results import Match, Reason
from lastro.grading.search import MOST_TRIES, Hits, Search
from lastro.grading.tokens import AnswerToken
from lastro.text.scripts import LATIN

_MOST_GIVEN_NAMES = 5


def match_person(search: Search, gold: Gold, hits: Sequence[Hits]) -> Iterator[Match]:
    """Yield each place where the answer has the surname: as this person's, or as a namesake's."""
    parts = _name_parts(gold)
    if not parts or gold.terms[parts[-1]].numeric:
        return
    *given, surname = parts
    matches = []
    for at in sorted(hits[surname])[:MOST_TRIES]:
        if not search.tokens[at].capital and not search.answer.text.islower():
            continue
        before = _given_names(search, at) or _after_a_comma(search, at)
        form = tuple(filter(None, [hits[surname][at]]))
        first, last = min([at, *before]), max([at, *before])
        if any(at + 1 in hits[n] for n in given) and not before:
            matches.append(Match(at, at + 1, (*form, "word_order")))
        elif _goes_on(search, at):
            continue
        elif not before or not given:
            matches.append(Match(first, last, (*form, "surname")))
        elif _given_names_fit(search, gold, hits, given, before):
            order: Reason = "word_order" if last > at else "name_form"
            matches.append(Match(first, last, (*form, order)))
        elif search.tokens[at].script != gold.terms[surname].script:
            return  # a given name that was not heard, or a word that is none
        elif last == at:
            matches.append(Match(first, last, ("near_neighbour",), "wrong"))
        else:
            matches.append(Match(at, at, (*form, "surname")))
    # "Anne Shakespeare ... Shakespeare" is still Anne.
    namesake = any(match.outcome == "wrong" for match in matches)
    is_a_person = search.question is None or search.asks_for_a_person
    for match in matches:
        if all(map(search.was_asked, search.tokens[match.first : match.last + 1])):
            continue
        if "surname" not in match.reasons or (
            not namesake and is_a_person and not search.was_asked(gold.terms[surname])
        ):
            yield match


def is_anothers_given_name(search: Search, golds: Sequence[Gold], match: Match) -> bool:
    """Return whether a surname is matched as a given name: "Franklin D. Roosevelt"."""
    at = match.first
    if at != match.last or (search.question and not search.asks_for_a_person):
        return False
    if not _goes_on(search, at):
        return False
    word = search.tokens[at].word
    known = {own for gold in golds for own in gold.passage.words}
    following = search.tokens[at + 1 : at + 3]
    if any(
        t.capital and (t.word in known | words("kinds") or search.was_asked(t)) for t in following
    ):
        return False
    return any(
        (gold.may_be_a_person and len(_name_parts(gold)) > 1)
        or not words("particles").isdisjoint(gold.passage.words[-2:-1])
        for gold in golds
        if gold.passage.words[-1] == word
    )


def _name_parts(gold: Gold) -> list[int]:
    parts = list(range(len(gold.terms)))
    commas = [n for n in parts[1:] if "," in gold.terms[n].gap]
    if commas and gold.terms[commas[0]].word not in words("suffixes"):
        return []  # "Houston, Texas"
    while len(parts) > 1 and gold.terms[parts[0]].word in words("titles"):
        del parts[0]
    if len(parts) > 1 and gold.terms[parts[-1]].word in words("suffixes"):
        del parts[-1]
    return parts


def _given_names(search: Search, surname: int) -> list[int]:
    found: list[int] = []
    at = surname
    while search.answer.joined(at) and len(found) < _MOST_GIVEN_NAMES:
        at -= 1
        token = search.tokens[at]
        if _is_a_particle(search, at):
            continue
        if token.word in words("titles") and len(token.word) > 1:
            break
        is_an_initial = len(token.word) == 1 and token.capital and "." in search.tokens[at + 1].gap
        lower_case_name = search.answer.text.islower() and len(search.tokens) <= 3
        if not is_an_initial and (token.filler or not (token.capital or lower_case_name)):
            break
        found.insert(0, at)
    return found


def _is_a_particle(search: Search, at: int) -> bool:
    token = search.tokens[at]
    return token.word in words("particles") and not token.capital and search.answer.joined(at)


def _after_a_comma(search: Search, surname: int) -> list[int]:
    """The given names of an answer that is only "Shakespeare, William"."""
    rest = search.tokens[surname + 1 : surname + 5]
    inverted = surname == 0 and 0 < len(rest) < 4 and rest[0].gap.strip() == ","
    return list(range(1, len(rest) + 1)) if inverted and all(t.capital for t in rest) else []


def _goes_on(search: Search, at: int) -> bool:
    """The gold's surname is here a first name, or part of a thing's: "Washington Irving"."""
    if not search.answer.joined(at + 1):
        return False
    following = search.tokens[at + 1]
    is_a_name = following.capital and not following.filler and following.script == LATIN
    return is_a_name and following.word not in words("suffixes") and not _given_names(search, at)


def _given_names_fit(
    search: Search, gold: Gold, hits: Sequence[Hits], given: list[int], before: list[int]
) -> bool:
    def fits(n: int, at: int) -> bool:
        return at in hits[n] or _is_short_for(search.tokens[at], gold.terms[n])

    initials = "".join(gold.terms[n].word[0] for n in given)
    if search.tokens[before[-1]].word == initials:
        return True
    spelled_out = "".join(search.tokens[at].word[0] for at in before)
    if "." in (first := gold.terms[given[0]]).written[:-1] and spelled_out.endswith(first.word):
        return True  # "Edwin Tobias" for "E.T."
    # Words before the first that fits describe the person: "English poet", "Hall of Famer".
    start = next((i for i, at in enumerate(before) if any(fits(n, at) for n in given)), None)
    if start is None:
        return False
    names = before[start:]
    if start and not fits(given[0], names[0]) and len(search.content) <= len(before) + 1:
        return False
    if len(names) > 1 and len(given) > 1:
        # George W. Bush is not George H. W. Bush.
        if all(len(gold.terms[n].word) == 1 for n in given[1:]) and len(names) != len(given):
            return False
        return (
            all(any(fits(n, at) for n in given) for at in names)
            if len(names) <= len(given)
            else all(any(fits(n, at) for at in names) for n in given)
        )
    return True


def _is_short_for(one: AnswerToken, other: AnswerToken) -> bool:
    short, full = sorted((one.word, other.word), key=len)
    if full.startswith(short):
        # Daniela is not Daniel.
        return len(short) == 1 or len(full) - len(short) > 1
    return frozenset((short, full)) in short_names()
