"""A row's claims, each with what it cites. An answer is cut here, where it is checked."""

import re

from msgspec.structs import replace

from lastro.answers.rows import Claim, Passage, Row
from lastro.answers.splitting import split_answer

_BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")


def claims_of(row: Row) -> tuple[Claim, ...]:
    """The claims that a row lists, or else those of its answer."""
    claims = row.claims
    if not claims and row.answer:
        claims = tuple(_citing(own, row.citation) for own in split_answer(row.answer))
    if isinstance(row.context, tuple) and any(passage.id for passage in row.context):
        return tuple(_citing_by_id(claim, row.context) for claim in claims)
    return claims


def _citing(claim: Claim, citation: Claim | None) -> Claim:
    if citation is None or claim.quotes or claim.markers:
        return claim
    quotes, listed, markers = citation.quotes, citation.listed, citation.markers
    return replace(claim, quotes=quotes, listed=listed, inline=False, markers=markers)


def _citing_by_id(claim: Claim, passages: tuple[Passage, ...]) -> Claim:
    """A marker may give a passage's id, "[doc-7]", in place of its number."""
    numbers = {passage.id: n for n, passage in enumerate(passages, 1) if passage.id}
    named = (
        own.strip() for found in _BRACKETED.findall(claim.text) for own in re.split("[,;]", found)
    )
    by_id = {own: numbers[own] for own in named if own in numbers}
    by_place = (n for n in claim.markers if str(n) not in by_id)
    return replace(claim, markers=tuple(dict.fromkeys([*by_id.values(), *by_place])))
