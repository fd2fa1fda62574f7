"""Tell an answer from a gold that is only denied, mentioned or listed among guesses."""

from lastro.grading.golds import Gold
from lastro.grading.guesses import is_one_of_several
from lastro.grading.indirect import is_indirect
from lastro.grading.lexicon import opposites, place_of, words
from lastro.grading.results import Match, Reason
from lastro.grading.search import MOST_TRIES, Search
from lastro.grading.tokens import AnswerToken
from lastro.text.scripts import LATIN

_FIRST_CLAUSES = 3
_LOOK_BACK = 14
_SHORT_REPLY = 8


def rejection_reason(search: Search, gold: Gold, match: Match, covered: set[int]) -> Reason | None:
    """Return why a match is not the answer given, or None. `covered` has all matched tokens."""
    if _is_part_of_another_name(search, gold, match) or _is_part_of_a_formula(search, match):
        return "near_neighbour"
    if _has_another_unit(search, gold, match):
        return "unit"
    if _is_denied(search, gold, match):
        return "denied"
    if is_one_of_several(search, gold, match, covered):
        return "several_guesses"
    if is_indirect(search, gold, match):
        return "mentioned"
    if _is_only_mentioned(search, match) or _has_a_rival(search, gold, match, covered):
        return "mentioned"
    return "mentioned" if _counts_something_else(search, gold, match, covered) else None


def _is_part_of_another_name(search: Search, gold: Gold, match: Match) -> bool:
    answer, tokens = search.answer, search.tokens
    before, after = match.first - 1, match.last + 1
    if answer.joined(match.first) and _qualifies(search, gold, before):
        return True
    if gold.place:
        for first, last in ((before, match.last), (match.first, after), (match.first, after + 1)):
            whole = all(answer.joined(at) for at in range(first + 1, last + 1))
            if whole and place_of(" ".join(answer.words[first : last + 1])) not in (
                None,
                gold.place,
            ):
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
    # "Paris Hilton"
    if gold.place and len(tokens) == after + 1 <= 3 and following.written.istitle():
        known = following.word in words("kinds") or place_of(following.word)
        if not known and not following.numeric and not search.was_asked(following):
            return True
    # "Mato Grosso do Sul"
    if following.word in words("particles") and answer.joined(after + 1):
        return gold.is_a_name and _qualifies(search, gold, after + 1)
    # "Rocky II", though a monarch's number may go unsaid.
    sequel = following.number is not None and following.written.isupper() and following.word != "i"
    monarch = search.asks_for_a_person or not words("titles").isdisjoint(answer.words)
    return sequel and gold.is_a_name and not gold.terms[-1].numeric and not monarch


def _is_part_of_a_formula(search: Search, match: Match) -> bool:
    """CO2 is not CO. After a longer word or in a long reply, the figure marks a footnote."""
    following = search.tokens[match.last + 1 : match.last + 2]
    if not following or following[0].gap or len(search.tokens) > _SHORT_REPLY:
        return False
    symbols = search.tokens[match.last].written
    return len(symbols) <= 2 and symbols.isupper() and following[0].word.isdigit()


def _has_another_unit(search: Search, gold: Gold, match: Match) -> bool:
    """5 g is not a bare 5, which would answer 5 mg."""
    after = match.last + 1
    if not getattr(gold.terms[-1].fact, "unit", None) or not search.answer.joined(after):
        return False
    bare = not getattr(search.tokens[match.last].fact, "unit", None)
    return bare and search.answer.words[after] in words("other_units")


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
    # The "$" of "not $5" lies between two tokens, but belongs to the figure.
    start = answer.span(at, at)[0]
    while at and search.tokens[at - 1].start >= start:
        at -= 1
    first = at
    abuts = at > 0 and answer.text[search.tokens[at - 1].end : start] == " "
    while (answer.joined(at) or (abuts and at == first)) and first - at < 6:
        if answer.phrase_before(at, "denials_before") and not _is_portuguese_no(search, at - 1):
            return True
        if answer.words[at - 1] not in words("denial_gaps"):
            break
        at -= 1
    after = match.last + 1
    if after < len(search.tokens) and "?" in search.tokens[after].gap:  # "Paris? No, Lyon."
        return answer.words[after] in words("no") and not answer.joined(after + 1)
    length = answer.phrase_at(after, "denials_after") if answer.joined(after) else 0
    if not length or search.asks("negations"):
        return False
    rest = after + length
    for at in range(rest, min(rest + 4, len(search.tokens))):
        token = search.tokens[at]
        if not answer.joined(at) or token.word in words("turns") or token.script != LATIN:
            break
        if not token.filler:
            return search.was_asked(token) or token.word in words("verdict_words")
    return True


def _is_portuguese_no(search: Search, at: int) -> bool:
    """ "No Brasil" is "in Brazil". English "no" denies only a common noun."""
    following = search.tokens[at + 1]
    return search.answer.words[at] == "no" and (
        following.capital or following.numeric or search.tokens[at].filler
    )


def _is_only_mentioned(search: Search, match: Match) -> bool:
    answer, tokens = search.answer, search.tokens
    at = match.first
    while at and tokens[at - 1].filler and not answer.phrase_before(at, "mentions_before"):
        at -= 1
    compared = answer.phrase_before(at, "mentions_before") and not tokens[match.first].numeric
    if compared and tokens[at].sentence == tokens[0].sentence:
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
    return any(answer.phrase_at(match.last + n, "corrections") for n in (1, 2))


def _has_a_rival(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """Another clause answers outright: "The capital is Lyon. Paris is bigger"."""
    if search.asks("asks_for_several") or not search.question:
        return False
    own = next((clause for clause in search.clauses if clause[-1] >= match.first), [])
    if _concludes_otherwise(search, gold, covered):
        return True
    for clause in search.clauses[:_FIRST_CLAUSES]:
        if clause is own or not covered.isdisjoint(clause):
            continue
        novel = [search.tokens[at] for at in clause if not search.was_asked(search.tokens[at])]
        if "\n" in search.tokens[clause[0]].gap and match.first < clause[0]:
            continue  # a later line of a list
        if not 0 < len(novel) <= 4 or not all(_is_a_rival(token, gold) for token in novel):
            continue
        echoes = len(clause) - len(novel)
        # "This is Ana" greets, and a bare "Lyon" answers.
        bare = clause[0] == 0 or search.answer.words[0] in words("answering")
        speaks_on = len(own) > match.last - match.first + 1
        if clause is search.clauses[0] and (echoes or (bare and speaks_on)):
            return True
        same_sentence = search.tokens[clause[0]].sentence == search.tokens[match.first].sentence
        if (
            same_sentence
            and echoes > sum(search.was_asked(search.tokens[at]) for at in own)
            and not covered >= set(own)
        ):
            return True
    return False


def _concludes_otherwise(search: Search, gold: Gold, covered: set[int]) -> bool:
    """The reply ends "Therefore, the capital is Lyon"."""
    last = search.clauses[-1] if search.clauses else []
    cue = search.answer.phrase_at(last[0], "consequences") if last else 0
    if not cue or not covered.isdisjoint(last):
        return False
    said = [search.tokens[at] for at in last if at >= last[0] + cue]
    novel = [token for token in said if not search.was_asked(token)]
    return 0 < len(novel) <= 4 and all(_is_a_rival(token, gold) for token in novel)


def _counts_something_else(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """Asked how many legs, "6 legs and 8 eyes" does not answer 8."""

    def noun_after(at: int) -> AnswerToken | None:
        noun = search.tokens[at + 1] if search.answer.joined(at + 1) else None
        return noun if noun and not noun.filler and not noun.numeric else None

    own = noun_after(match.last)
    if not gold.is_a_value or len(search.clauses) > 2 or not own or search.was_asked(own):
        return False
    others = (at for at in search.numeric if at not in covered and at in search.novel[:MOST_TRIES])
    return any((noun := noun_after(at)) and search.was_asked(noun) for at in others)


def _is_a_rival(token: AnswerToken, gold: Gold) -> bool:
    if gold.is_a_value:
        return token.numeric and type(token.fact) is type(gold.terms[0].fact)
    if token.word in words("yes") | words("no") | words("interjections"):
        return False
    named = token.capital and len(token.word) > 1 and token.script == LATIN
    return gold.is_a_name and named and not token.numeric
