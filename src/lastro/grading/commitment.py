"""Tell an answer from a gold that is only denied, mentioned or listed among guesses."""

from lastro.facts.types import Quantity
from lastro.grading.golds import Gold
from lastro.grading.lexicon import opposites, place_of, words
from lastro.grading.results import Match, Reason
from lastro.grading.search import Search
from lastro.grading.tokens import Token

_LOOK_BACK = 14
_SHORT_REPLY = 8


def objection(search: Search, gold: Gold, match: Match, covered: set[int]) -> Reason | None:
    """Why a match is not the answer given. `covered` holds the tokens that match any alias."""
    if _is_part_of_another_name(search, gold, match):
        return "near_neighbour"
    if _is_denied(search, gold, match):
        return "denied"
    if _is_one_of_several(search, gold, match, covered):
        return "several_guesses"
    if _is_only_mentioned(search, match, covered) or _follows_a_rival(search, gold, match, covered):
        return "mentioned"
    return None


def _is_part_of_another_name(search: Search, gold: Gold, match: Match) -> bool:
    answer, tokens = search.answer, search.tokens
    before, after = match.first - 1, match.last + 1
    if answer.joined(match.first) and _qualifies(search, gold, before):
        return True
    if gold.place:
        for first, last in ((before, match.last), (match.first, after), (match.first, after + 1)):
            if all(answer.joined(at) for at in range(first + 1, last + 1)):
                if place_of(" ".join(answer.words[first : last + 1])) not in (None, gold.place):
                    return True
    if after == len(tokens) or tokens[after].word in gold.passage.words:
        return False
    following = tokens[after]
    if not opposites().get(following.word, frozenset()).isdisjoint(gold.passage.words[-1:]):
        return following.word in (*words("suffixes"), "bc", "ad")
    if not answer.joined(after):
        return False
    if following.word == "bc":
        return gold.is_a_value and not search.was_asked(following)
    # "Mato Grosso do Sul"
    if following.word in words("particles") and answer.joined(after + 1):
        return gold.is_a_name and _qualifies(search, gold, after + 1)
    # "Rocky II", though a monarch's number may go unsaid.
    sequel = following.number is not None and following.written.isupper() and following.word != "i"
    monarch = search.asks("asks_for_a_person") or not words("titles").isdisjoint(answer.words)
    return sequel and gold.is_a_name and not gold.terms[-1].numeric and not monarch


def _qualifies(search: Search, gold: Gold, at: int) -> bool:
    token = search.tokens[at]
    if token.word not in words("qualifiers") or token.word in gold.passage.words:
        return False
    if token.word in words("negating_prefixes"):
        return not search.was_asked(token)
    # "Northern France" is in France, but "South Sudan" is not in Sudan.
    a_region = token.word in words("regions")
    return token.capital and gold.is_a_name and not a_region and not search.was_asked(token)


def _is_denied(search: Search, gold: Gold, match: Match) -> bool:
    answer, at = search.answer, match.first
    if search.asks("negations") and len(search.tokens) > _SHORT_REPLY:
        return False
    if not words("negations").isdisjoint(gold.passage.words):
        return False
    while answer.joined(at) and match.first - at < 6:
        if answer.phrase_before(at, "denials_before") and not _is_portuguese_no(search, at - 1):
            return True
        if answer.words[at - 1] not in words("denial_gaps"):
            break
        at -= 1
    after = match.last + 1
    length = answer.phrase_at(after, "denials_after") if answer.joined(after) else 0
    if not length or search.asks("negations"):
        return False
    rest = after + length
    for at in range(rest, min(rest + 4, len(search.tokens))):
        token = search.tokens[at]
        if not answer.joined(at) or token.word in words("turns") or token.script != "Latin":
            break
        if not token.filler:
            return search.was_asked(token) or token.word in words("verdict_words")
    return True


def _is_portuguese_no(search: Search, at: int) -> bool:
    """ "No Brasil" is "in Brazil". English "no" denies only a common noun."""
    following = search.tokens[at + 1]
    return search.answer.words[at] == "no" and (
        following.capital or following.numeric or search.language != "en"
    )


def _is_one_of_several(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    if not words("alternatives").isdisjoint(gold.passage.words):
        return False
    if _is_the_end_of_a_range(search, gold, match, covered):
        return True
    tokens, own = search.tokens, search.tokens[match.first]
    nearby = range(max(0, match.first - _LOOK_BACK), min(len(tokens), match.last + _LOOK_BACK))
    sentence = [at for at in nearby if tokens[at].sentence == own.sentence]
    hedged = any(tokens[at].word in words("hedges") and not tokens[at].fact for at in sentence)
    for rival, linked in _neighbours_in_a_list(search, match):
        if rival in covered or (search.was_asked(tokens[rival]) and not search.was_asked(own)):
            continue
        if own.numeric and tokens[rival].numeric:
            same_unit = getattr(own.fact, "unit", None) == getattr(tokens[rival].fact, "unit", None)
            if linked and same_unit:
                return True
        elif linked and (hedged or len(search.content) <= 4 + len(gold.terms)):
            return True
        elif (
            hedged and len(search.content) <= _SHORT_REPLY and tokens[rival].word in words("hedges")
        ):
            return True
    return _is_in_a_bare_list(search, gold, covered)


def _neighbours_in_a_list(search: Search, match: Match) -> list[tuple[int, bool]]:
    """The items on each side of a match, and whether an "or" binds the list."""
    tokens, found = search.tokens, []
    at, linked = match.first - 1, False
    while at >= 0 and (
        tokens[at].filler or tokens[at].word in words("hedges") | words("alternatives")
    ):
        linked = linked or tokens[at].word in words("alternatives")
        at -= 1
    if linked and at >= 0 and "(" not in "".join(t.gap for t in tokens[at + 1 : match.first + 1]):
        found.append((at, True))
    at = match.last + 1
    if at == len(tokens) or "(" in tokens[at].gap or tokens[at].opens_sentence:
        return found
    if "," in tokens[at].gap and tokens[at].word in words("hedges"):
        found.append((at, False))
    if "," in tokens[at].gap or tokens[at].word in words("alternatives"):
        for link in range(at, min(at + _SHORT_REPLY, len(tokens) - 1)):
            if tokens[link].word in words("alternatives"):
                rival = next(
                    (n for n in range(link + 1, len(tokens)) if not tokens[n].filler), link
                )
                return [*found, (rival, True)]
            if not tokens[link].filler and tokens[link].capital != tokens[match.last].capital:
                break
    return found


def _is_the_end_of_a_range(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """ "5 to 10" does not answer 5."""
    tokens = search.tokens
    if len(gold.terms) > 1 or not isinstance(tokens[match.first].fact, Quantity):
        return False
    if len(search.content) > _SHORT_REPLY:
        return False
    for edge, step in ((match.first, -1), (match.last, 1)):
        at = edge + step
        if 0 <= at < len(tokens) and tokens[at].word in words("range_words") | words(
            "conjunctions"
        ):
            at += step
        elif not 0 <= at < len(tokens) or tokens[max(at, edge)].gap.strip() not in ("-", "–"):
            continue
        if 0 <= at < len(tokens) and isinstance(tokens[at].fact, Quantity) and at not in covered:
            return True
    return False


def _is_in_a_bare_list(search: Search, gold: Gold, covered: set[int]) -> bool:
    """The whole answer is three or more short items, where one was asked for."""
    if search.asks("asks_for_several") or gold.is_a_list or len(search.content) > 3 * _SHORT_REPLY:
        return False
    items: list[list[int]] = []
    for at in search.content:
        if not items or any(mark in search.tokens[at].gap for mark in (", ", ";", "\n", "/")):
            if not (
                items
                and search.tokens[at].fact
                and search.tokens[at].fact is search.tokens[at - 1].fact
            ):
                items.append([])
        items[-1].append(at)
    rivals = [item for item in items if covered.isdisjoint(item)]
    alike = all(search.tokens[at].numeric == gold.is_a_value for item in items for at in item)
    # An address has up to three parts: "Paris, Île-de-France, France".
    enough = 2 if gold.is_a_value or search.asks("asks_for_a_person") else 3
    return alike and len(rivals) >= enough and all(len(item) <= 3 for item in items)


def _is_only_mentioned(search: Search, match: Match, covered: set[int]) -> bool:
    answer, tokens = search.answer, search.tokens
    at = match.first
    while at and tokens[at - 1].filler and not answer.phrase_before(at, "mentions_before"):
        at -= 1
    if answer.phrase_before(at, "mentions_before") and not tokens[match.first].numeric:
        return True
    for at in range(match.first - 1, max(-1, match.first - _LOOK_BACK), -1):
        if answer.phrase_at(at, "turns") or tokens[at].sentence != tokens[match.first].sentence:
            break
        if answer.phrase_at(at, "hearsay"):
            later = range(match.last + 1, min(len(tokens), match.last + 2 * _LOOK_BACK))
            conceded = any(answer.phrase_at(n, "turns") for n in range(max(0, at - 2), at))
            closed = any("," in tokens[n].gap for n in range(at + 1, match.first + 1))
            if not closed and (conceded or any(answer.phrase_at(n, "turns") for n in later)):
                return True
    if any(answer.phrase_at(match.last + n, "corrections") for n in (1, 2)):
        return True
    concluded = search.conclusion
    return concluded is not None and covered.isdisjoint(concluded) and match.first not in concluded


def _follows_a_rival(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """The opening sentence gives another answer outright: "The capital is Lyon. Paris is big"."""
    tokens = search.tokens
    opening = search.opening
    if not opening or not covered.isdisjoint(opening) or match.first <= opening[-1]:
        return False
    if search.asks("asks_for_several"):
        return False
    fresh = [tokens[at] for at in opening if not search.was_asked(tokens[at])]
    return 0 < len(fresh) <= 4 and all(_is_a_rival(token, gold) for token in fresh)


def _is_a_rival(token: Token, gold: Gold) -> bool:
    if gold.is_a_value:
        return token.numeric and type(token.fact) is type(gold.terms[0].fact)
    if token.word in words("yes") | words("no") | words("interjections"):
        return False
    return gold.is_a_name and token.capital and not token.numeric and token.script == "Latin"
