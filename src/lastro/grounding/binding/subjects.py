"""Is the figure said of the same thing? Accuse only on evidence, and doubt when there is none."""

from collections.abc import Iterable, Iterator
from itertools import product

from lastro.grounding.binding.conflicts import Conflict, clash, could_replace
from lastro.grounding.binding.figures import Figure
from lastro.grounding.binding.ledger import ledger
from lastro.grounding.binding.lexicon import related_metrics
from lastro.grounding.binding.tokens import FACETS, MEASURES, PERIOD, SUBJECT, Token, is_a_name
from lastro.grounding.results import FindingKind, Span

# How many sentences back a subject surely holds, and how many it may.
_CLOSE, _FAR = 2, 25
# No amount per share is this large.
_BEYOND_A_SHARE = 100_000
_MOST_RIVALS, _MOST_TERMS = 64, 16
# How many of the claim's words a rival may leave unexplained.
_STRAY_WORDS = 2
_TELLING = (*FACETS, "metric", "year", "part", "length")


def subject_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    return (
        _other_measure(claimed, evidence)
        or _other_status(claimed, evidence)
        or _other_owner(claimed, evidence)
    )


def _wrong(claimed: Figure, evidence: Figure, said: Token, found: Token) -> Conflict:
    spans = _name(claimed, said), _name(evidence, found)
    return Conflict("wrong_subject", "other_subject", *spans)


def _name(figure: Figure, token: Token) -> Span:
    """The token with the words of the subject that touch it: "gross margin" for "gross"."""
    named = [token]
    tokens = sorted(figure.tokens(SUBJECT), key=lambda other: abs(other.first - token.first))
    for other in tokens:
        if any(other.first == near.last or other.last == near.first for near in named):
            named.append(other)
    return figure.span(*named)


def _other_measure(claimed: Figure, evidence: Figure) -> Conflict | None:
    guessed = claimed.guessed | evidence.guessed
    for slot in claimed.slots:
        if slot in FACETS and slot not in guessed and (pair := clash(claimed, evidence, slot)):
            return _wrong(claimed, evidence, *pair)
    counts = claimed.fact.counts or evidence.fact.counts or not claimed.fact.unit
    if counts and "counted" not in guessed and (pair := clash(claimed, evidence, "counted")):
        return _wrong(claimed, evidence, *pair)
    if "metric" not in guessed and (pair := clash(claimed, evidence, "metric")):
        pairs = product(claimed["metric"], evidence["metric"])
        if related_metrics().isdisjoint(pairs) and claimed.fact.unit:
            if evidence.loose_terms.isdisjoint(claimed["metric"]):
                return _wrong(claimed, evidence, *pair)
    per_share = claimed["share"].get("per_share")
    if per_share and "share" not in guessed and not evidence["share"]:
        if claimed.fact.kind == "money" and abs(evidence.fact.amount) >= _BEYOND_A_SHARE:
            return Conflict(
                "wrong_subject", "not_per_share", claimed.span(per_share), evidence.span()
            )
    return None


def _other_status(claimed: Figure, evidence: Figure) -> Conflict | None:
    """Guidance against what happened."""
    if not (claimed["metric"] and evidence["metric"] and claimed["status"] and evidence["status"]):
        return None
    mine, theirs = claimed["status"], evidence["status"]
    if ("forecast" in mine) == ("forecast" in theirs) or "beaten" in mine or "beaten" in theirs:
        return None
    said, found = (status.get("forecast") or status["actual"] for status in (mine, theirs))
    key = "not_a_forecast" if "forecast" in mine else "a_forecast"
    return Conflict("wrong_subject", key, claimed.span(said), evidence.span(found))


def _other_owner(claimed: Figure, evidence: Figure) -> Conflict | None:
    """Subjects that no table lists: the source itself must show that they are two."""
    lacking = [
        token
        for term, token in claimed.terms.items()
        if term not in evidence.terms and term not in evidence["weak"]
    ]
    if not lacking:
        return None
    surplus = [t for term, t in evidence.terms.items() if term not in claimed.loose_terms]
    doubt = None
    for token in lacking[:_MOST_TERMS]:
        for rival in _rivals(claimed, evidence, token):
            kind = _weigh(claimed, evidence, rival, token, lacking, surplus)
            if not kind:
                continue
            found = (
                _name(evidence, _qualifier(evidence, surplus) or surplus[0])
                if surplus
                else evidence.span()
            )
            key = "subject_unclear" if kind == "unconfirmed" and surplus else "other_owner"
            conflict = Conflict(kind, key, _name(claimed, token), found, rival)
            if kind != "unconfirmed":
                return conflict
            doubt = doubt or conflict
    return doubt or _unmatched(claimed, evidence, lacking, surplus)


def _rivals(claimed: Figure, evidence: Figure, token: Token) -> Iterator[Figure]:
    """Other figures that have all that the evidence shares with the claim, and this term too."""
    shared = claimed.terms.keys() & evidence.terms.keys()
    for rival in ledger(evidence.document).by_term.get(token.value, ())[:_MOST_RIVALS]:
        if (
            shared <= rival.terms.keys()
            and (rival.statement is not evidence.statement or rival.role == evidence.role)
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
    contrasted = _qualifier(claimed, [token]) and _qualifier(evidence, others)
    unexplained = [t for t in lacking if t.value not in rival.loose_terms | source.heading(rival)]
    if not contrasted and (len(unexplained) > _STRAY_WORDS or not (others or claimed.fact.unit)):
        return None
    if token.slot in MEASURES and not surplus:
        return None
    if rival.sentence == evidence.sentence:
        return "wrong_subject"
    if token.value in evidence.loose_terms or (not others and token.value not in rival.terms):
        return None
    if not contrasted and any(t.value in source.by_term for t in unexplained):
        return None
    earlier = [token.value in s.terms for s in source.before(evidence.sentence, _FAR)]
    if token.value in source.heading(evidence) and not (
        contrasted and token.value not in rival.terms
    ):
        return None
    if not others and any(earlier[:_CLOSE]):
        # The figure may go on from the rival's sentence, unless that gives the very same measure.
        same = rival.terms.keys() - {token.value} == evidence.terms.keys()
        return "unconfirmed" if same and not evidence.has(PERIOD) else None
    if token.slot in FACETS:
        return "unconfirmed"
    return "wrong_subject" if others or not any(earlier) else "unconfirmed"


def _unmatched(
    claimed: Figure, evidence: Figure, lacking: list[Token], surplus: list[Token]
) -> Conflict | None:
    """No figure of the source fits the claim better, but this one may not fit it either."""
    source = ledger(evidence.document)
    around = [source[evidence.sentence], *source.before(evidence.sentence, _CLOSE)]
    strange = [t for t in lacking if not any(t.value in sentence.terms for sentence in around)]
    said, found = _qualifier(claimed, strange), _qualifier(evidence, surplus)
    one_language = claimed.document.scan.language == evidence.document.scan.language
    if said and one_language:
        shared = [t for term, t in claimed.terms.items() if term in evidence.terms]
        if found and not _qualifier(claimed, shared):
            return _unclear(claimed, evidence, said, found)
        if _touches(claimed, said, 0) and said.value not in source.stems and said.value.isalpha():
            return Conflict("unconfirmed", "subject_unnamed", _name(claimed, said), evidence.span())
    kin = not related_metrics().isdisjoint(product(claimed["metric"], evidence["metric"]))
    nothing_shared = len(strange) == len(claimed.terms) and around[0].terms.isdisjoint(
        claimed.loose_terms
    )
    if nothing_shared and surplus and not kin:
        return _unclear(claimed, evidence, strange[0], surplus[0])
    return None


def _unclear(claimed: Figure, evidence: Figure, said: Token, found: Token) -> Conflict:
    return Conflict("unconfirmed", "subject_unclear", _name(claimed, said), _name(evidence, found))


def _touches(figure: Figure, token: Token, gap: int) -> bool:
    return any(0 <= measure.first - token.last <= gap for measure in figure.tokens(MEASURES))


def _qualifier(figure: Figure, tokens: Iterable[Token]) -> Token | None:
    """A name, or a word that touches the measure: the "cloud" of "cloud revenue"."""
    for token in tokens:
        if token.slot == "word" and (
            _touches(figure, token, 1) or is_a_name(figure.document, token)
        ):
            return token
    return None
