"""Subjects in prose that no list has: a segment, a tax, a person.

The source itself must show that two such words are two subjects, by giving each its own figure.
Where it does not, they may be synonyms, and the claim is only in doubt.
"""

from itertools import takewhile

from lastro.checks.statements.fit import GO_WITHOUT_SAYING
from lastro.checks.statements.measures import are_akin
from lastro.checks.statements.mismatches import Mismatch, between, clash
from lastro.checks.statements.rivals import Rivals
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.tokens import FACETS, MEASURES, PERIOD, Token
from lastro.results.types import FindingKind

# How many sentences back a subject surely holds, and how many it may.
_CLOSE, _SAME_TOPIC, _FAR = 2, 6, 25
# How many of the claim's words a rival may leave unexplained.
_STRAY_WORDS = 2
# A rival with this many words for each that the claim has shares them by chance.
_WORDY = 3
# This many words in the source's order were copied from it.
_COPIED = 3


def other_owner(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """In prose: a word of the claim that the source gives to another figure."""
    own = evidence.terms.keys() | evidence["weak"].keys()
    if evidence["word"] and claimed.loose_terms.isdisjoint(evidence["word"]):
        own -= {token.value for token in evidence.tokens(evidence.guessed & MEASURES)}
    lacking = [token for term, token in claimed.terms.items() if term not in own]
    surplus = [token for term, token in evidence.terms.items() if term not in claimed.loose_terms]
    if not lacking:
        return _part_for_the_whole(claimed, evidence, rivals, surplus) if surplus else None
    stated = {t.value for t in claimed.tokens(("word", "weak")) if not t.text}
    if not stated.isdisjoint(own):  # Its own word names it, within what the heading names.
        lacking = [token for token in lacking if not token.text]
    lacking = [token for token in lacking if token.slot not in claimed.guessed & {"word"}]
    if not lacking:
        return None
    shared, doubt = claimed.terms.keys() & evidence.terms.keys() & own, None
    for rival in rivals.of(evidence):
        if not shared <= rival.terms.keys() or not _is_comparable(claimed, evidence, rival):
            continue
        for token in lacking:
            has_it = token.value in rival.terms or (shared and token.value in rival.frame_terms)
            if has_it and (
                kind := _classify_rival(claimed, evidence, rival, token, lacking, surplus)
            ):
                other = evidence.qualifier(surplus) or next(iter(surplus), None)
                mismatch = between(kind, "other_owner", claimed, token, evidence, other)._replace(
                    instead=rival
                )
                if not mismatch.is_a_doubt and not _is_copied(claimed, evidence, token):
                    return mismatch
                doubt = doubt or mismatch.as_a_doubt("subject_unclear" if other else None)
    doubt = doubt or _unmatched(claimed, evidence, lacking, surplus)
    return doubt or (_part_for_the_whole(claimed, evidence, rivals, surplus) if surplus else None)


def _is_comparable(claimed: Statement, evidence: Statement, rival: Statement) -> bool:
    """Whether only its subject could set a rival apart from the claim."""
    return (
        not rival.mention.cell
        and (rival.group is not evidence.group or rival.role == evidence.role)
        and (rival.role == "base" or not claimed.role == evidence.role == "base")
        and (rival.role != "base" or claimed.role == "base" or bool(rival["word"]))
        and not any(
            clash(claimed, rival, slot) for slot in (*FACETS, "metric", "year", "part", "length")
        )
    )


def _classify_rival(
    claimed: Statement,
    evidence: Statement,
    rival: Statement,
    token: Token,
    lacking: list[Token],
    surplus: list[Token],
) -> FindingKind | None:
    """Whether a rival with `token` is what the claim means, may be, or only shares a word."""
    source = ledger(evidence.document)
    others = [other for other in surplus if other.slot == "word"]
    if token.value not in rival.terms:
        if token.value in evidence.loose_terms:
            return None
        # Each stands under a heading of its own.
        topics = [
            t
            for t in evidence.frame
            if t.slot == "word" and t.value not in rival.loose_terms | claimed.loose_terms
        ]
        if topics and rival.terms.keys() == evidence.terms.keys() and token.slot == "word":
            return "wrong_subject"
    is_beside = rival.document is evidence.document and rival.sentence == evidence.sentence
    if not others and not is_beside and _is_the_company(claimed, token, evidence):
        return None
    shares = len(lacking) < len(claimed.terms)
    qualifies = claimed.qualifier([token]) or any(
        t.first == token.last and term in evidence.terms for term, t in claimed.terms.items()
    )
    contrasted = qualifies and evidence.qualifier(others)
    strays = [t for t in lacking if t.value not in rival.loose_terms]
    by_chance = (
        len(strays) > _STRAY_WORDS * (2 if contrasted and shares else 1)
        or len(rival.terms) > _WORDY * len(rival.terms.keys() & claimed.loose_terms) + _WORDY
        or ((token.slot in MEASURES or not claimed.fact.unit) and not surplus)
        or (token.slot == "metric" and evidence["metric"] and are_akin(claimed, evidence))
        or (
            token.slot == "word"
            and token.value in evidence.loose_terms
            and not others
            and not evidence.summed
        )
    )
    is_lent = token.origin in ("heading", "question") and not claimed.is_terse
    follows_it = any(
        t.value == token.value for phrase in evidence.trailing[:1] for t in phrase.tokens
    )
    if by_chance or follows_it or (is_lent and not evidence.qualifier(others)):
        return None
    if is_beside:
        # Loose prose is full of small counts, and of words that stand near two of them.
        measured = contrasted or claimed.has(MEASURES) or claimed.fact.kind != "number"
        return (
            "wrong_subject"
            if measured or (others and (claimed.fact.unit or len(strays) <= 1))
            else None
        )
    if token.value in evidence.loose_terms or not (shares or claimed.fact.unit):
        return None
    if not contrasted and (
        token.value not in rival.terms or any(t.value in source.by_term for t in strays)
    ):
        return None
    earlier = [token.value in sentence.terms for sentence in source.before(evidence.sentence, _FAR)]
    if not others and any(earlier[:_CLOSE]):
        # The figure may go on from the rival's sentence, unless that gives the very same measure.
        same = rival.terms.keys() - {token.value} == evidence.terms.keys()
        return "unconfirmed" if same and not evidence.has(PERIOD) else None
    if token.slot in FACETS and not any(other.slot in MEASURES for other in surplus):
        return (
            "wrong_subject"
            if abs(rival.sentence - evidence.sentence) == 1 and not any(earlier[1:])
            else "unconfirmed"
        )

    # A speaker who has just named a segment goes on to its other measures without naming it again.
    goes_on = any(earlier[:_SAME_TOPIC]) and not _are_alike_in_kind(evidence, rival, token, others)
    is_lent = is_lent and not _are_alike_in_kind(evidence, rival, token, others)
    is_translated = claimed.document.scan.language != evidence.document.scan.language
    return (
        "wrong_subject"
        if (others or not any(earlier)) and not (goes_on or is_lent or is_translated)
        else "unconfirmed"
    )


def _are_alike_in_kind(
    evidence: Statement, rival: Statement, token: Token, others: list[Token]
) -> bool:
    """Whether the two have one measure, each with a name of its own beside it."""
    name = evidence.qualifier(others)
    has_its_name = token.value in rival.terms and rival.qualifier([rival.terms[token.value]])
    return bool(
        name
        and has_its_name
        and evidence["metric"]
        and evidence["metric"].keys() == rival["metric"].keys()
    )


def _is_copied(claimed: Statement, evidence: Statement, token: Token) -> bool:
    """Whether the source has the very words from the token to the figure, so that Lastro may have
    misread whose they are: "nine of the dates", from "nine of the 10 dates"."""
    wording = claimed.document.wording
    after = token.first >= wording.word_at(claimed.fact.start)
    sides = ([w for w in s.mention.neighbours[after] if w.isalpha()] for s in (claimed, evidence))
    run = [word for word, _ in takewhile(lambda p: p[0] == p[1], zip(*sides, strict=False))]
    return not token.text and len(run) >= _COPIED and wording.words[token.first] in run


def _is_the_company(claimed: Statement, token: Token, evidence: Statement) -> bool:
    """ "Orrery's sales", where the source opens with that name, though a brand may have it too."""
    source, after = (
        ledger(evidence.document),
        claimed.document.wording.words[token.last : token.last + 1],
    )
    opening = source.before(min(_CLOSE, len(source.document.sentences)), _CLOSE)
    return ("s" in after or bool(token.text)) and any(
        token.value in s.terms and not s.statements for s in opening
    )


def _unmatched(
    claimed: Statement, evidence: Statement, lacking: list[Token], surplus: list[Token]
) -> Mismatch | None:
    """No figure of the source fits the claim better, but this one may not fit it either."""
    source = ledger(evidence.document)
    around = [source[evidence.sentence], *source.before(evidence.sentence, _CLOSE)]
    strange = [
        token
        for token in lacking
        if token.value not in evidence.frame_terms
        and not any(token.value in sentence.terms for sentence in around)
        and token.origin in ("stated", "header")
    ]
    said, found = claimed.qualifier(strange), evidence.qualifier(surplus)
    if said and claimed.document.scan.language == evidence.document.scan.language:
        shared = [token for term, token in claimed.terms.items() if term in evidence.terms]
        others = source.with_term(said.value, evidence.fact.start, _FAR)
        # The source calls both of them a segment or a unit, and never names them together.
        if (
            found
            and evidence.is_a_part(found)
            and _is_a_segment(said, others)
            and all(found.value not in o.terms for o in others)
        ):
            return between("wrong_subject", "other_subject", claimed, said, evidence, found)
        if found and not claimed.qualifier(shared):
            return between("unconfirmed", "subject_unclear", claimed, said, evidence, found)
        # A word in "s" before a measure is likelier a verb: "boasts revenue of".
        word = claimed.document.wording.words[said.first] if not said.text else "s"
        is_unknown = word.isalpha() and not word.endswith("s") and said.value not in source.stems
        if (
            is_unknown
            and any(t.first == said.last for t in shared)
            and evidence.loose_terms.isdisjoint(claimed["word"])
        ):
            return between("unconfirmed", "subject_unnamed", claimed, said, evidence, None)
    if named := _other_name(
        claimed, evidence, [t for t in lacking if t.value not in around[0].terms], strange
    ):
        return between("unconfirmed", "subject_unclear", claimed, named[0], evidence, named[1])
    # A bare figure has only its question's words to show that this place is the one asked about.
    known = evidence.loose_terms | around[0].terms
    absent = [t for t in lacking if t.origin == "question" and t.value not in known]
    is_translated = claimed.document.scan.language != evidence.document.scan.language
    if claimed.is_terse and 2 * len(absent) > len(claimed.terms) and surplus and not is_translated:
        return between(
            "unconfirmed", "subject_unclear", claimed, absent[0], evidence, found or surplus[0]
        )
    adjusted = claimed["basis"].get("adjusted")
    if adjusted and "adjusted" not in source.by_term and "adjusted" not in around[0].terms:
        return between("unconfirmed", "not_said_to_be", claimed, adjusted, evidence, None)
    context = evidence.loose_terms | (frozenset() if claimed.has(MEASURES) else around[0].terms)
    if surplus and context.isdisjoint(claimed.loose_terms) and not are_akin(claimed, evidence):
        said = (claimed.tokens(MEASURES) or lacking)[0]
        return between(
            "unconfirmed", "subject_unclear", claimed, said, evidence, found or surplus[0]
        )
    return None


def _is_a_segment(name: Token, statements: list[Statement]) -> bool:
    return any(
        name.value in own.terms and own.is_a_part(own.terms[name.value]) for own in statements
    )


def _other_name(
    claimed: Statement, evidence: Statement, absent: list[Token], strange: list[Token]
) -> tuple[Token, Token] | None:
    """The claim names one segment or place, where the source has turned to another."""
    source = ledger(evidence.document)
    here = source[evidence.sentence]
    places = [
        token for token in ledger(claimed.document)[claimed.sentence].places if token in strange
    ]
    said, names = (places[0], here.places) if places else (claimed.qualifier(absent), here.segments)
    if said and not places:
        others = source.with_term(said.value, evidence.fact.start, _FAR)
        names = names if _is_a_segment(said, others) else []
        if "part" in evidence["mark"]:  # "EBITDA in this segment"
            earlier = source.before(evidence.sentence, _FAR)
            since = list(takewhile(lambda sentence: said.value not in sentence.terms, earlier))
            names = (
                [name for s in since for name in s.earners] + names
                if len(since) < len(earlier)
                else names
            )
    return (
        (said, names[0]) if said and names and names[0].value not in claimed.loose_terms else None
    )


def _part_for_the_whole(
    claimed: Statement, evidence: Statement, rivals: Rivals, surplus: list[Token]
) -> Mismatch | None:
    """The claim says plain "revenue" of a segment's, and the source gives the plain one too."""
    metric = claimed.first("metric") or claimed.first("word")
    if (
        not metric
        or (claimed["metric"] and claimed.qualifier(claimed["word"].values()))
        or claimed.role == "base"
    ):
        return None
    facets = (
        t for t in surplus if t.slot in ("basis", "level") and t.value not in GO_WITHOUT_SAYING
    )
    narrower, part = next(facets, None), evidence.qualifier(surplus)
    if not (narrower or part):
        return None
    shared, plain = (
        claimed.terms.keys() & evidence.terms.keys(),
        claimed.terms.keys() | evidence["metric"].keys() | GO_WITHOUT_SAYING,
    )
    alike = [
        r
        for r in rivals.of(evidence)
        if shared | {metric.value} <= r.terms.keys() and _is_comparable(claimed, evidence, r)
    ]
    whole = next((r for r in alike if r.terms.keys() <= plain and not r.guessed), None)
    if whole is None:
        return None
    beside = [rival for rival in alike if abs(rival.sentence - evidence.sentence) <= 1]
    mismatch = between(
        "wrong_subject", "only_a_part", claimed, metric, evidence, part or narrower
    )._replace(instead=whole)
    has_siblings = part and any(
        part.value not in r.terms and r.qualifier(r["word"].values()) for r in beside
    )
    if part and (evidence.is_a_part(part) or has_siblings):
        is_sure = claimed.summed or not claimed["part"].keys().isdisjoint(whole["part"])
        return mismatch if is_sure else mismatch.as_a_doubt()
    return (
        mismatch.as_a_doubt() if (narrower or metric.slot == "word") and whole in beside else None
    )
