"""The order in which an answer is read: same string, refusal, match, translation, miss."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.grading.commitment import objection
from lastro.grading.forms import plain_differences
from lastro.grading.golds import Gold, read_gold
from lastro.grading.language import language_of
from lastro.grading.lexicon import words
from lastro.grading.matching import find_matches
from lastro.grading.misses import explain_miss
from lastro.grading.refusals import only_declines
from lastro.grading.results import Match, Reason, Verdict
from lastro.grading.search import Search
from lastro.grading.tokens import Passage
from lastro.grading.translation import may_be_judged, rule_out, sounds_like_another_place
from lastro.languages import LANGUAGES
from lastro.text.abstention import Stance, read_stance
from lastro.text.scripts import COMMON, LATIN, script_of


class Setting(NamedTuple):
    question: str | None
    # The language that the caller named.
    stated: str | None
    script: str
    language: str | None
    asked_language: str | None


def decide(answer: str, aliases: Sequence[str], setting: Setting) -> tuple[Verdict, list[str]]:
    """The verdict and, if it waits on a judge, the aliases that the answer may translate."""
    if verdict := _same_string(answer, aliases):
        return verdict, []
    stated = setting.stated if setting.stated in LANGUAGES else None
    fallback = setting.asked_language if setting.asked_language in LANGUAGES else None
    passage = Passage(answer, stated, fallback)
    if not answer.strip(" \t\r\n.?…-"):
        return Verdict("abstained", ("empty",)), []
    question = Passage(setting.question, stated) if setting.question else None
    search = Search(passage, question, setting.language or stated or fallback)
    golds = [gold for alias in aliases for gold in read_gold(alias, stated, fallback)]
    stance = read_stance(answer)
    verdict = _yes_or_no(search, golds, stance) or _matched(search, golds, stance)
    if verdict and verdict.outcome == "variant":
        return verdict, []
    if only_declines(search, stance):
        return Verdict("abstained", ("declined",), None, stance.declines[0]), []
    if not aliases:
        return Verdict("undecided", ("no_gold",)), []
    if not golds or not passage.tokens:
        return Verdict("wrong", ("different",)), []
    foreign = [gold for gold in golds if not gold.reasons and _is_foreign(search, gold, setting)]
    if verdict and (verdict.reasons != ("near_neighbour",) or not _may_be_unheard(search, verdict)):
        return verdict, []
    missed = verdict or explain_miss(search, golds)
    if not foreign or (missed.outcome == "partial" and search.scripts <= {LATIN}):
        return missed, []
    return _translated(search, foreign)


def _same_string(answer: str, aliases: Sequence[str]) -> Verdict | None:
    span = 0, len(answer)
    if answer in aliases:
        return Verdict("exact", ("identical",), answer, span)
    for alias in aliases:
        if len(answer) < 2 * len(alias) + 20 and (reasons := plain_differences(answer, alias)):
            return Verdict("variant", reasons, alias, span)
    return None


def _polarity(word: str) -> bool | None:
    return True if word in words("yes") else False if word in words("no") else None


def _yes_or_no(search: Search, golds: Sequence[Gold], stance: Stance) -> Verdict | None:
    """A "no" in the middle of a sentence does not answer the question."""
    polar = [
        g for g in golds if len(g.passage.words) == 1 and _polarity(g.passage.words[0]) is not None
    ]
    if not polar or not search.tokens or stance.abstains:
        return None
    gold, tokens = polar[0], search.tokens
    for at, token in enumerate(tokens):
        said = _polarity(token.word)
        ends = not search.answer.joined(at + 1)
        if said is None or not (ends or (at == 0 and token.word != "no" and said)):
            continue
        span = token.start, token.end
        if at and search.answer.words[at - 1] in words("alternatives"):
            return Verdict("wrong", ("several_guesses",), gold.alias, span)
        if search.answer.joined(at) and search.answer.phrase_before(at, "denials_before"):
            said = not said
        if said != _polarity(gold.passage.words[0]):
            return Verdict("wrong", ("different",), gold.alias, span)
        return Verdict(
            "variant", ("in_sentence" if len(tokens) > 1 else "wording",), gold.alias, span
        )
    return Verdict("undecided", ("possible_paraphrase",), gold.alias)


def _matched(search: Search, golds: Sequence[Gold], stance: Stance) -> Verdict | None:
    found = [
        (gold, match)
        for gold in golds
        for match in find_matches(search, gold)
        if _is_asserted(search, gold, match, stance)
    ]
    found.sort(key=lambda pair: (len(pair[0].reasons + pair[1].reasons), pair[1].first))
    accepted = (match for _, match in found if match.outcome == "variant")
    covered = {at for match in accepted for at in range(match.first, match.last + 1)}
    rejected = None
    for gold, match in found:
        span = search.answer.span(match.first, match.last)
        fault: Reason | None
        if match.outcome != "variant" or sounds_like_another_place(search, gold, match):
            fault = "near_neighbour"
        else:
            fault = objection(search, gold, match, covered)
        if fault is None:
            return Verdict("variant", _reasons(search, gold, match, stance), gold.alias, span)
        rejected = rejected or Verdict("wrong", (fault,), gold.alias, span)
    return rejected


def _is_asserted(search: Search, gold: Gold, match: Match, stance: Stance) -> bool:
    """ "I don't know if it is Paris" does not answer Paris, but a gold may sound like a refusal."""
    if not stance.declines:
        return True
    start = search.tokens[match.first].start
    if any(first <= start < end for first, end in stance.assertions):
        return True
    if not read_stance(gold.alias).declines:
        return False
    others = (search.tokens[at] for at in search.content if not match.first <= at <= match.last)
    return search.tokens[match.last].capital or all(map(search.was_asked, others))


def _reasons(search: Search, gold: Gold, match: Match, stance: Stance) -> tuple[Reason, ...]:
    reasons = [*gold.reasons, *match.reasons]
    start, end = search.answer.span(match.first, match.last)
    text = search.answer.text[start:end]
    if not reasons:
        plain = plain_differences(text, gold.passage.text.strip())
        same_words = search.answer.words[match.first : match.last + 1] == gold.passage.words
        reasons += plain if plain is not None else ["punctuation" if same_words else "wording"]
    if script_of(text) not in (COMMON, script_of(gold.alias)) and not text.isascii():
        reasons.append("script")
    if any(not match.first <= at <= match.last for at in search.content):
        reasons.append("in_sentence")
    if stance.declines and stance.assertions:
        reasons.append("hedged")
    return tuple(dict.fromkeys(reasons)) or ("wording",)


def _may_be_unheard(search: Search, verdict: Verdict) -> bool:
    """In a script with no capitals, the word before a surname need not be a given name."""
    assert verdict.span and verdict.alias
    text = search.answer.text[verdict.span[0] : verdict.span[1]]
    return script_of(text) != script_of(verdict.alias) and len(text.split()) > 1


def _is_foreign(search: Search, gold: Gold, setting: Setting) -> bool:
    own = script_of(gold.alias)
    if search.scripts - {LATIN if own == COMMON else own} and not (
        own == COMMON and search.numeric
    ):
        return setting.script != own or len(search.content) <= 2 * len(gold.terms) + 3
    if gold.is_a_value:
        return not search.numeric and setting.language not in (None, *LANGUAGES)
    gold_language = language_of(gold.alias, own) or setting.asked_language
    spoken = setting.language or setting.asked_language
    if gold_language and spoken:
        return gold_language != spoken
    return False


def _translated(search: Search, golds: Sequence[Gold]) -> tuple[Verdict, list[str]]:
    proofs = [rule_out(search, gold) for gold in golds]
    still_open = [gold for gold, proof in zip(golds, proofs, strict=True) if proof is None]
    if not still_open:
        assert proofs[0]
        return proofs[0], []
    span = search.answer.span(0, len(search.tokens) - 1)
    verdict = Verdict("undecided", ("possible_translation",), still_open[0].alias, span)
    return verdict, [gold.alias for gold in still_open if may_be_judged(search, gold)]
