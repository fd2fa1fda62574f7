"""Subjects that no table lists: a segment, a tax, a person.

The source itself must show that two such words are two subjects, by giving each its own figure.
Where it does not, they may be synonyms, and the claim is only in doubt.
"""

from collections.abc import Iterator
from itertools import takewhile

from lastro.grounding.binding.conflicts import Conflict, akin, clash, could_replace
from lastro.grounding.binding.ledger import Ledger, ledger
from lastro.grounding.mentions import Mention
from lastro.reading.figures import Figure
from lastro.reading.tokens import FACETS, MEASURES, PERIOD, Token
from lastro.results.types import FindingKind

# How many sentences back a subject surely holds, and how many it may.
_CLOSE, _FAR = 2, 25
_MOST_RIVALS, _MOST_TERMS = 64, 16
# How many of the claim's words a rival may leave unexplained.
_STRAY_WORDS = 2
# A rival with this many words for each that the claim has shares them by chance.
_WORDY = 3
# This many words in the source's order were copied from it.
_COPIED = 3
_TELLING = (*FACETS, "metric", "year", "part", "length")
# To leave these out changes no subject: "sales" are net, and "earnings" as reported.
_GO_WITHOUT_SAYING = frozenset({"net", "reported", "diluted"})


def owner_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    lacking = [
        token
        for term, token in claimed.terms.items()
        if term not in evidence.terms and term not in evidence["weak"]
    ]
    surplus = [t for term, t in evidence.terms.items() if term not in claimed.loose_terms]
    doubt = None
    for token in lacking[:_MOST_TERMS]:
        for rival in _rivals(claimed, evidence, token.value):
            if kind := _weigh(claimed, evidence, rival, token, lacking, surplus):
                if _is_copied(claimed, evidence, token):
                    kind = "unconfirmed"
                other = evidence.qualifier(surplus) or next(iter(surplus), None)
                found = evidence.name(other) if other else evidence.span()
                key = "subject_unclear" if kind == "unconfirmed" and other else "other_owner"
                conflict = Conflict(kind, key, claimed.name(token), found, rival)
                if kind != "unconfirmed":
                    return conflict
                doubt = doubt or conflict
    if lacking:
        doubt = doubt or _unmatched(claimed, evidence, lacking, surplus)
    return doubt or (_part_for_the_whole(claimed, evidence, surplus) if surplus else None)


def _is_copied(claimed: Figure, evidence: Figure, token: Token) -> bool:
    """The source has the very words that lead from the token to the figure, so Lastro may have
    misread whose they are: "nine of the dates", from "nine of the 10 dates"."""
    after = token.first >= claimed.document.wording.word_at(claimed.fact.start)
    mine, theirs = (_words_beside(figure, after) for figure in (claimed, evidence))
    run = [word for word, _ in takewhile(lambda p: p[0] == p[1], zip(mine, theirs, strict=False))]
    return len(run) >= _COPIED and claimed.document.wording.words[token.first] in run


def _words_beside(figure: Figure, after: bool) -> list[str]:
    return [w for w in Mention(figure.document, figure.fact).neighbours[after] if w.isalpha()]


def _rivals(claimed: Figure, evidence: Figure, term: str) -> Iterator[Figure]:
    """Other figures that have all that the evidence shares with the claim, and this term too."""
    shared = claimed.terms.keys() & evidence.terms.keys()
    for rival in ledger(evidence.document).with_term(term, evidence, _MOST_RIVALS):
        if (
            shared <= rival.terms.keys()
            and (shared or term in rival.terms)
            and (rival.statement is not evidence.statement or rival.role == evidence.role)
            and rival.slots is not evidence.slots
            and could_replace(rival, claimed)
            and not any(clash(claimed, rival, slot) for slot in _TELLING)
        ):
            yield rival


def _weigh(
    claimed: Figure,
    evidence: Figure,
    rival: Figure,
    token: Token,
    lacking: list[Token],
    surplus: list[Token],
) -> FindingKind | None:
    """Whether the rival is what the claim speaks of, may be, or only shares a word with it."""
    source = ledger(evidence.document)
    others = [other for other in surplus if other.slot == "word"]
    if (
        not others
        and rival.sentence != evidence.sentence
        and _is_the_company(claimed, token, source)
    ):
        return None
    shares = len(lacking) < len(claimed.terms)
    qualifies = claimed.qualifier([token]) or any(
        t.first == token.last and term in evidence.terms for term, t in claimed.terms.items()
    )
    contrasted = qualifies and evidence.qualifier(others)
    explained = rival.loose_terms | source.heading(rival)
    strays = [t for t in lacking if t.value not in explained]
    if len(strays) > _STRAY_WORDS * (2 if contrasted and shares else 1):
        return None
    if (token.slot in MEASURES or not claimed.fact.unit) and not surplus:
        return None
    if token.slot == "metric" and evidence["metric"] and akin(claimed, evidence):
        return None
    if len(rival.terms) > _WORDY * len(rival.terms.keys() & claimed.loose_terms) + _WORDY:
        return None
    carried_on = token.slot == "word" and token.value in evidence.loose_terms
    if carried_on and not others and not evidence.summed:
        return None
    # Loose prose is full of small counts, and of words that stand near two of them.
    measured = contrasted or claimed.has(MEASURES) or claimed.fact.kind != "number"
    if rival.sentence == evidence.sentence:
        plain = others and (claimed.fact.unit or len(strays) <= 1)
        return "wrong_subject" if measured or plain else None
    if token.value in evidence.loose_terms or not (shares or claimed.fact.unit):
        return None
    if token.value not in rival.terms and not contrasted:
        return None
    if not contrasted and any(stray.value in source.by_term for stray in strays):
        return None
    if token.value in source.heading(evidence) and token.value in rival.terms:
        return None
    earlier = [token.value in s.terms for s in source.before(evidence.sentence, _FAR)]
    if not others and any(earlier[:_CLOSE]):
        # The figure may go on from the rival's sentence, unless that gives the very same measure.
        same = rival.terms.keys() - {token.value} == evidence.terms.keys()
        return "unconfirmed" if same and not evidence.has(PERIOD) else None
    if token.slot in FACETS and not any(other.slot in MEASURES for other in surplus):
        next_to_it = abs(rival.sentence - evidence.sentence) == 1 and not any(earlier[1:])
        return "wrong_subject" if next_to_it else "unconfirmed"
    return "wrong_subject" if others or not any(earlier) else "unconfirmed"


def _is_the_company(claimed: Figure, token: Token, source: Ledger) -> bool:
    """ "Orrery's sales", where the source opens with that name, though a brand may have it too."""
    after = claimed.document.wording.words[token.last : token.last + 1]
    opening = source.before(min(_CLOSE, len(source.document.sentences)), _CLOSE)
    return "s" in after and any(token.value in s.terms and not s.figures for s in opening)


def _unmatched(
    claimed: Figure, evidence: Figure, lacking: list[Token], surplus: list[Token]
) -> Conflict | None:
    """No figure of the source fits the claim better, but this one may not fit it either."""
    source = ledger(evidence.document)
    around = [source[evidence.sentence], *source.before(evidence.sentence, _CLOSE)]
    strange = [t for t in lacking if not any(t.value in sentence.terms for sentence in around)]
    said, found = claimed.qualifier(strange), evidence.qualifier(surplus)
    one_language = claimed.document.scan.language == evidence.document.scan.language
    shares_a_word = not evidence.loose_terms.isdisjoint(claimed["word"])
    if said and one_language:
        shared = [t for term, t in claimed.terms.items() if term in evidence.terms]
        if found and _are_two_parts(evidence, said, found):
            return Conflict(
                "wrong_subject", "other_subject", claimed.name(said), evidence.name(found)
            )
        if found and not claimed.qualifier(shared):
            return _unclear(claimed, evidence, said, found)
        # A word in "s" before a measure is likelier a verb: "boasts revenue of".
        word = claimed.document.wording.words[said.first]
        unknown = word.isalpha() and not word.endswith("s") and said.value not in source.stems
        if unknown and claimed.touches(said, 0) and not shares_a_word:
            return Conflict("unconfirmed", "subject_unnamed", claimed.name(said), evidence.span())
    adjusted = claimed["basis"].get("adjusted")
    if adjusted and "adjusted" not in source.by_term and "adjusted" not in around[0].terms:
        return Conflict("unconfirmed", "not_said_to_be", claimed.name(adjusted), evidence.span())
    context = evidence.loose_terms | source.heading(evidence)
    if not claimed.has(MEASURES):
        context |= around[0].terms
    if surplus and context.isdisjoint(claimed.loose_terms) and not akin(claimed, evidence):
        said = (claimed.tokens(MEASURES) or lacking)[0]
        return _unclear(claimed, evidence, said, found or surplus[0])
    return None


def _are_two_parts(evidence: Figure, said: Token, found: Token) -> bool:
    """The source calls both of them a segment or a unit, and never names them together."""
    others = ledger(evidence.document).with_term(said.value, evidence, _MOST_RIVALS)
    apart = all(found.value not in other.terms for other in others)
    return (
        apart
        and evidence.is_a_part(found)
        and any(
            other.is_a_part(other.terms[said.value])
            for other in others
            if said.value in other.terms
        )
    )


def _unclear(claimed: Figure, evidence: Figure, said: Token, found: Token) -> Conflict:
    return Conflict("unconfirmed", "subject_unclear", claimed.name(said), evidence.name(found))


def _part_for_the_whole(claimed: Figure, evidence: Figure, surplus: list[Token]) -> Conflict | None:
    """The claim says plain "revenue" of a segment's, and the source gives the plain one too."""
    if not claimed["metric"] or claimed.qualifier(claimed["word"].values()):
        return None
    facets = (t for t in surplus if t.slot in ("basis", "level"))
    narrower = next((t for t in facets if t.value not in _GO_WITHOUT_SAYING), None)
    part = evidence.qualifier(surplus)
    if not (narrower or part) or claimed.role == "base":
        return None
    metric = next(iter(claimed["metric"].values()))
    rivals = list(_rivals(claimed, evidence, metric.value))
    plain = claimed.terms.keys() | _GO_WITHOUT_SAYING
    whole = next((r for r in rivals if r.terms.keys() <= plain and not r.guessed), None)
    if whole is None:
        return None
    beside = [r for r in rivals if abs(r.sentence - evidence.sentence) <= 1]
    spans = claimed.name(metric), evidence.name(part or narrower or metric)
    if part and (
        evidence.is_a_part(part)
        or any(part.value not in r.terms and r.qualifier(r["word"].values()) for r in beside)
    ):
        sure = claimed.summed or not claimed["part"].keys().isdisjoint(whole["part"])
        return Conflict("wrong_subject" if sure else "unconfirmed", "only_a_part", *spans, whole)
    return (
        Conflict("unconfirmed", "only_a_part", *spans, whole)
        if narrower and whole in beside
        else None
    )
