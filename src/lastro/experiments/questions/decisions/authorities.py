"""Questions on what a decision cites: precedents, súmulas, temas and provisions."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from lastro.experiments.questions.decisions.reading import (
    AskedDecision,
    CitedPrecedent,
    DecisionFact,
    case_name,
    decision_words,
    is_a_full_date,
    spell_date,
)
from lastro.experiments.questions.types import Candidate, Relevance
from lastro.facts.compare import compare
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Case, CourtStatement, Path, Provision, Sumula
from lastro.reading.mentions import Mention
from lastro.text.folding import fold

# In characters: how near its subject a súmula stands, and an unnamed article its statute.
_SUBJECT_REACH, _STATUTE_REACH = 220, 500
# "Art. 170A" is read as art. 170, which is another article.
GLUED_LETTER = re.compile(r"\d[A-Z]\b")


def precedents(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield questions on a cited precedent's dates, and on which one a rapporteur and date name."""
    asking = decision_words()["asking"]
    by_case: dict[str, list[CitedPrecedent]] = {}
    by_day: dict[str, set[str]] = {}
    for credit in decision.credits:
        by_case.setdefault(credit.case.key, []).append(credit)
        for date in filter(None, (credit.said.judged, credit.said.dated)):
            by_day.setdefault(date.value, set()).add(credit.case.key)
    for credits in by_case.values():
        case, said, document = max(credits, key=lambda credit: credit.said.end - credit.case.end)
        if case.scheme != "class" or not said.rapporteurs:
            continue
        for role in ("judged", "published"):
            if is_a_full_date(date := getattr(said, role)):
                dates = {d.value for c in credits if (d := getattr(c.said, role))}
                ambiguous = len(dates) > 1 or any(c.case.chain != case.chain for c in credits)
                yield decision.ask(
                    asking[role],
                    spell_date(date),
                    DecisionFact(date, document),
                    ambiguous=ambiguous,
                    relevance=partial(_dates_the_case, credits),
                    case=case_name(case),
                )
        if said.judged and is_a_full_date(said.judged) and not said.rapporteur_for_decision:
            yield decision.ask(
                asking["precedent"],
                without_appeals(case),
                DecisionFact(case, document),
                ambiguous=len(by_day[said.judged.value]) > 1 or len(said.rapporteurs) > 1,
                rapporteur=_as_a_name(said.rapporteurs[0].value),
                date=spell_date(said.judged),
            )


def _dates_the_case(credits: Sequence[CitedPrecedent], held: Sequence[Mention]) -> Relevance:
    places = {d.start for c in credits for d in (c.said.judged, c.said.published) if d}
    return "same" if any(mention.fact.start in places for mention in held) else "unclear"


def without_appeals(case: Case) -> str:
    """The case less its appeals: "AgInt no REsp 1.234/SP" names the precedent REsp 1.234/SP."""
    return case.value[case.value.rfind(f" {case.base_class} ") + 1 :]


def _as_a_name(name: str) -> str:
    particles = decision_words()["particles"]
    return " ".join(w.lower() if w.lower() in particles else w.title() for w in name.split())


def statements(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on each súmula or tema that is the only one cited of its court."""
    asking = decision_words()["asking"]
    cited = list(decision.facts(CourtStatement))
    for statement, mention in {(s.key, s.court): (s, m) for s, m in cited}.values():
        if not statement.court or statement.item:
            continue
        is_a_sumula = statement.series == decision_words()["sumula"]
        tema = asking["tema"].get(statement.court) if statement.kind == "tema" else None
        if template := asking["sumula"] if is_a_sumula else tema:
            rivals = (s for s, _ in cited if s.kind == statement.kind and s.key != statement.key)
            ambiguous = any(rival.court in (statement.court, None) for rival in rivals)
            ambiguous = ambiguous or bool(decision.unread(statement.kind))
            yield decision.ask(
                template, statement.value, mention, ambiguous=ambiguous, court=statement.court
            )


def sumulas_by_subject(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on each súmula that alone stands near a subject, and near no other."""
    said = decision_words()
    beside: dict[str, list[tuple[Sumula, DecisionFact, bool]]] = {}
    for sumula, mention in decision.facts(Sumula):
        start, end = sumula.start - _SUBJECT_REACH, sumula.end + _SUBJECT_REACH
        text, (first, last) = mention.document.text, mention.span
        near, within = (
            fold(text[max(start, 0) : end]),
            fold(text[max(start, first) : min(end, last)]),
        )
        subjects = [name for name, cue in said["subjects"].items() if re.search(cue, near)]
        for name in subjects:
            sure = len(subjects) == 1 and bool(re.search(said["subjects"][name], within))
            beside.setdefault(name, []).append((sumula, mention, sure))
    for name, found in beside.items():
        for sumula, mention, sure in found:
            if sure and sumula.court and not sumula.item:
                ambiguous = any(other.key != sumula.key for other, _, _ in found)
                yield decision.ask(
                    said["asking"]["subject"],
                    sumula.value,
                    mention,
                    ambiguous=ambiguous,
                    subject=name,
                )
                break


def articles(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on each article that is the only one cited of its statute."""
    cited = list(decision.facts(Provision))
    placed = {p.article for p, _ in cited if p.statute}
    loose = [(m.document, p.start) for p, m in cited if p.article not in placed]
    loose += decision.unread("provision")
    firsts = {p.statute: (p, m) for p, m in reversed(cited) if p.statute and p.article}
    for statute, (provision, mention) in firsts.items():
        same = [(p, m) for p, m in cited if p.statute and _may_be_one(provision, p)]
        ambiguous = any(p.article not in (None, provision.article) for p, _ in same) or any(
            text is m.document and abs(at - p.start) < _STATUTE_REACH
            for text, at in loose
            for p, m in same
        )
        if GLUED_LETTER.search(mention.document.text, provision.start, provision.end + 1):
            continue
        gold = spell_provision(statute, provision.article, Path())
        yield decision.ask(
            decision_words()["asking"]["article"],
            gold,
            mention,
            ambiguous=ambiguous,
            relevance=_cites_the_statute,
            of_statute=gold.removeprefix(spell_provision(None, provision.article, Path())).strip(),
        )


def _cites_the_statute(held: Sequence[Mention]) -> Relevance:
    """An "art. 1º" with no statute may be of any. Few statutes reach three digits."""
    provisions = [mention.fact for mention in held if isinstance(mention.fact, Provision)]
    return "same" if any(p.statute or len(p.article or "") > 2 for p in provisions) else "unclear"


def _may_be_one(one: Provision, other: Provision) -> bool:
    """Whether their statutes could be taken for the same: CPC/1973 and CPC/2015 could."""
    assert one.statute and other.statute
    if one.statute.name and one.statute.name == other.statute.name:
        return True
    bare = [replace(p, article=None, path=Path()) for p in (one, other)]
    return compare(*bare).agrees
