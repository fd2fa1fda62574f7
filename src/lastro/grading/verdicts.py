"""The order in which an answer is read: final answer, choice, match, refusal, translation, miss."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lastro.grading.choices import grade_choice, read_options, text_of_choice
from lastro.grading.commitment import rejection_reason
from lastro.grading.echoes import is_an_echo
from lastro.grading.final_answer import marked_answer
from lastro.grading.forms import plain_differences
from lastro.grading.golds import Gold, read_gold
from lastro.grading.language import language_of, language_of_a_term
from lastro.grading.legal import as_a_legal_term
from lastro.grading.matching import find_matches
from lastro.grading.maths.latex import without_latex
from lastro.grading.misses import explain_miss
from lastro.grading.names import is_anothers_given_name
from lastro.grading.polarity import yes_or_no
from lastro.grading.refusals import only_declines, says_it_is_absent
from lastro.grading.results import Match, Reason, Verdict, distinct
from lastro.grading.search import Search
from lastro.grading.spacing import Respaced
from lastro.grading.tokenized import TokenizedText
from lastro.grading.translation import Query, grade_as_translation, sounds_like_another_place
from lastro.grading.value_lists import grade_list
from lastro.grading.working import result_span
from lastro.languages import LANGUAGES
from lastro.text.abstention import Stance, read_stance
from lastro.text.reasoning import blank_reasoning
from lastro.text.scripts import COMMON, LATIN, script_of

# In characters. Searching takes the gold's length times the answer's, and such a gold is prose.
LONGEST_GOLD = 2000
# In words.
_LONGEST_TERM = 2


class AnswerContext(NamedTuple):
    """The question, and the scripts and languages of it and of the answer."""

    question: str | None
    # The language that the caller named.
    stated: str | None
    script: str
    language: str | None
    asked_language: str | None


def decide(
    reply: str, aliases: Sequence[str], context: AnswerContext
) -> tuple[Verdict, list[Query]]:
    """Return the verdict on a reply's final answer and, if it waits on a judge, what to ask."""
    if verdict := _same_string(reply, aliases):
        return verdict, []
    said = blank_reasoning(reply)
    if not said.strip(" \t\r\n.?…-"):
        return Verdict("abstained", ("empty" if said == reply else "only_reasoning",)), []
    start, end = marked_answer(said) or (0, len(said))
    start, end = end - len(said[start:end].lstrip()), start + len(said[start:end].rstrip())
    answer = without_latex(said[start:end])
    verdict, queries = _decide(answer, aliases, context)
    if verdict.span:
        first, last = verdict.span
        span = (start + first, start + last) if answer == said[start:end] else (start, end)
        verdict = verdict._replace(span=span)
    if verdict.outcome in ("exact", "variant") and answer != reply.strip():
        reasons = (reason for reason in verdict.reasons if reason != "identical")
        extra: Reason = "format" if said[start:end] == reply.strip() else "final_answer"
        verdict = verdict._replace(outcome="variant", reasons=distinct([*reasons, extra]))
    return verdict, queries


def _decide(
    answer: str, aliases: Sequence[str], context: AnswerContext
) -> tuple[Verdict, list[Query]]:
    short = [alias for alias in aliases if len(alias) <= LONGEST_GOLD]
    options = read_options(context.question or "")
    if verdict := _same_string(answer, aliases) or grade_choice(answer, short, options):
        return verdict, []
    stated = context.stated if context.stated in LANGUAGES else None
    fallback = context.asked_language if context.asked_language in LANGUAGES else None
    golds = [
        replace(gold, alias=alias)
        for alias in short
        for gold in read_gold(text_of_choice(alias, options), stated, fallback)
    ]
    notation = any(term.numeric for gold in golds for term in gold.terms)
    passage = partial(TokenizedText, stated=stated, fallback=fallback, notation=notation)
    question = passage(without_latex(options.stem), fallback=None) if options.stem else None
    respaced = Respaced(answer)
    search = Search(passage(respaced.text), question)
    start = 0
    is_worked_out = bool(golds) and all(gold.is_worked_out for gold in golds)
    if (
        is_worked_out
        and (result := result_span(search, golds[0]))
        and not read_stance(answer).declines
    ):
        start, language = result[0], search.answer.language
        search = Search(passage(respaced.text[slice(*result)], fallback=language), question)
    verdict, queries = _read(search, golds, context)
    if not aliases and verdict.outcome != "abstained":
        return Verdict("undecided", ("no_gold",)), []
    if len(short) < len(aliases) and verdict.outcome in ("wrong", "partial"):
        return Verdict("undecided", ("possible_paraphrase",)), []
    if verdict.outcome == "variant" and search.answer.text != respaced.text:
        verdict = verdict._replace(reasons=(*verdict.reasons, "final_answer"))
    span = verdict.span and respaced.original_span(start + verdict.span[0], start + verdict.span[1])
    return verdict._replace(span=span), queries


def _read(
    search: Search, golds: Sequence[Gold], context: AnswerContext
) -> tuple[Verdict, list[Query]]:
    stance = read_stance(search.answer.text)
    aliases = list(dict.fromkeys(gold.alias for gold in golds))
    typed = not stance.declines and (grade_list(search, golds) or as_a_legal_term(search, aliases))
    verdict = typed or yes_or_no(search, golds, stance) or _matched(search, golds, stance)
    if verdict and verdict.outcome == "variant":
        return verdict, []
    if only_declines(search, stance):
        return Verdict("abstained", ("declined",), None, stance.declines[0]), []
    if not verdict and says_it_is_absent(search):
        return Verdict("abstained", ("declined",), None, (0, len(search.answer.text))), []
    if not golds or not search.tokens:
        return Verdict("wrong", ("different",)), []
    if verdict:
        return verdict, []
    missed = explain_miss(search, golds)
    foreign = _in_other_languages(search, golds, context)
    if not foreign or (missed.outcome == "partial" and search.scripts <= {LATIN}):
        return missed, []
    return grade_as_translation(search, foreign)


def _same_string(answer: str, aliases: Sequence[str]) -> Verdict | None:
    span = 0, len(answer)
    if answer in aliases:
        return Verdict("exact", ("identical",), answer, span)
    for alias in aliases:
        if len(answer) < 2 * len(alias) + 20 and (reasons := plain_differences(answer, alias)):
            return Verdict("variant", reasons, alias, span)
    return None


def _matched(search: Search, golds: Sequence[Gold], stance: Stance) -> Verdict | None:
    found = [
        (gold, match)
        for gold in golds
        for match in find_matches(search, gold)
        if _is_asserted(search, gold, match, stance) and not is_an_echo(search, golds, match)
    ]
    found.sort(key=lambda pair: (len(pair[0].reasons + pair[1].reasons), pair[1].first))
    accepted = (match for _, match in found if match.outcome == "variant")
    covered = {at for match in accepted for at in range(match.first, match.last + 1)}
    rejected = None
    for gold, match in found:
        span = search.answer.span(match.first, match.last)
        fault: Reason | None
        if (
            match.outcome != "variant"
            or sounds_like_another_place(search, gold, match)
            or is_anothers_given_name(search, golds, match)
        ):
            fault = "near_neighbour"
        else:
            fault = rejection_reason(search, gold, match, covered)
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


def _in_other_languages(
    search: Search, golds: Sequence[Gold], context: AnswerContext
) -> list[Gold]:
    """The aliases that an answer may translate: none, if it missed those in its own language."""
    given = [gold for gold in golds if not gold.reasons]
    foreign = [gold for gold in given if _is_foreign(search, gold, context)]
    native = [gold for gold in given if gold not in foreign and not gold.is_a_value]
    spoken = context.language or context.asked_language
    if not foreign or not native or search.scripts - {LATIN}:
        return foreign
    # A word that tells no language may be a second foreign one: "patella" beside "knee".
    untold = spoken != "en" and not any(
        gold.is_a_name or spoken in (language_of(gold.alias, LATIN), language_of_a_term(gold.terms))
        for gold in native
    )
    return foreign if untold or spoken != (context.asked_language or spoken) else []


def _is_foreign(search: Search, gold: Gold, context: AnswerContext) -> bool:
    own = script_of(gold.alias)
    if search.scripts - {LATIN if own == COMMON else own} and not (
        own == COMMON and search.numeric
    ):
        return context.script != own or len(search.content) <= 2 * len(gold.terms) + 3
    if gold.is_a_value:
        return not search.numeric and context.language not in (None, *LANGUAGES)
    gold_language = language_of(gold.alias, own) or context.asked_language
    spoken = context.language or context.asked_language
    if _are_terms_of_two_languages(search, gold, context):
        return True
    if gold_language and spoken and gold_language != spoken:
        return True
    # One word tells no language, but English has no "água".
    accented = any(
        token.written.islower() and not token.written.isascii() for token in search.tokens
    )
    return (
        accented and not context.language and gold.alias.isascii() and gold_language in (None, "en")
    )


def _are_terms_of_two_languages(search: Search, gold: Gold, context: AnswerContext) -> bool:
    """ "Cachorro" for "dog". A side whose words tell nothing is in the question's language."""
    if len(search.content) > _LONGEST_TERM or len(gold.terms) > _LONGEST_TERM or gold.place:
        return False
    asked = context.asked_language or context.stated
    wanted = language_of_a_term(gold.terms)
    if gold.is_a_name and not wanted:
        return False
    given = language_of_a_term([search.tokens[at] for at in search.content])
    return len({wanted or asked, given or asked} - {None}) == 2
