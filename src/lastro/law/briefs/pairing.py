"""Pair each citation with its quotations and with the sentence that relies on it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter

from lastro.answers.rows import Claim
from lastro.answers.talk import pointers_in
from lastro.documents.layout import Layout
from lastro.facts.references.types import Provision
from lastro.law.briefs.boundaries import Quotation, opens_an_ementa
from lastro.law.briefs.cues import has_cue
from lastro.law.briefs.neighbours import (
    Overlap,
    best_match_nearby,
    is_of_another_source,
    nearest,
    unmarked_quotes,
)
from lastro.law.briefs.outline import Brief
from lastro.law.briefs.provisions import (
    cited_provisions,
    claim_of_a_provision,
    introduced_by,
    with_references_aside,
)
from lastro.law.briefs.references import BriefCitation
from lastro.law.briefs.relying import relying_sentence
from lastro.law.decisions.impossible import UNFILLED
from lastro.law.decisions.records import citable
from lastro.results.types import Position

_LONGEST_LINK = 90
# "…consagra que", ", que reza:"
_ANY_VERB = re.compile(r"[\s,*]*(?:\w+,?\s+){0,4}(?:que|\w+:)[\s:*]*")
_AFTER_A_LABEL = re.compile(r"\)?[\s.:–—\"“-]+")
_CLOSING_LABEL = re.compile(r"\s?\([^()]{3,50}\)\.?\Z")
_Quoted = defaultdict[BriefCitation, list[Quotation]]


def read_brief(
    layout: Layout, share_in: Callable[[str, str], float], has_statutes: bool = False
) -> tuple[Claim, ...]:
    """One claim for each citation, in the brief's order.

    `share_in(citation, passage)` is how much of a passage the cited decision has: 0 for too little.
    With no statutes at hand, a provision in a citation's sentence is sought in the decision too.
    """
    brief = Brief(layout)

    def overlap(cite: BriefCitation, words: str) -> float:
        return share_in(cite.written(brief.text), words)

    quoted, unpaired = _pair_quotations(brief, overlap)
    provisions = list(cited_provisions(brief))
    of_statutes = {q for cited in provisions for q in introduced_by(brief, cited.provision)}
    strays = _pair_by_position(brief, [q for q in unpaired if q not in of_statutes], quoted)
    placed: list[tuple[int, Claim]] = []
    for cite in brief.cites:
        quotations = quoted[cite] or unmarked_quotes(brief, cite, overlap)
        claim = _claim(brief, cite, quotations, strays.get(cite))
        if has_statutes:
            claim = with_references_aside(brief, claim)
        placed.append((brief.anchor(cite, 0), claim))
    taken = set(chain.from_iterable(quoted.values()))
    for cited in provisions:
        placed.append((cited.provision.start, claim_of_a_provision(brief, cited, taken)))
    for placeholder in UNFILLED.finditer(brief.text):
        placed.append((placeholder.start(), _unfilled(brief, *placeholder.span())))
    return tuple(claim for _, claim in sorted(placed, key=itemgetter(0)))


def _pair_quotations(brief: Brief, overlap: Overlap) -> tuple[_Quoted, list[Quotation]]:
    """Each citation's quotations, by wording or by the decision's text; and those left over."""
    quoted: _Quoted = defaultdict(list)
    unpaired = []
    last: tuple[Quotation, BriefCitation] | None = None
    for quotation in brief.quotations:
        owner = quotation.closed_by or _owner(brief, quotation, last, overlap)
        if not owner and not is_of_another_source(brief, quotation):
            owner = best_match_nearby(brief, quotation, overlap)
            if not owner:
                unpaired.append(quotation)
        last = (quotation, owner) if owner else None
        if owner:
            quoted[owner].append(quotation)
    return quoted, unpaired


def _pair_by_position(
    brief: Brief, unpaired: Sequence[Quotation], quoted: _Quoted
) -> dict[BriefCitation, str]:
    """Add to `quoted` each quotation that is plainly tied to a citation which has none.

    Returns the others that stand beside such a citation, and may or may not be its own.
    """
    strays = {}
    for quotation in unpaired:
        if found := nearest(brief, quotation, lambda cite: not quoted[cite]):
            cite, is_tied = found
            if is_tied:
                quoted[cite].append(quotation)
            else:
                strays[cite] = brief.text[quotation.start : quotation.end]
    return strays


def _unfilled(brief: Brief, start: int, end: int) -> Claim:
    """The claim of a citation whose number was never filled in."""
    sentence = brief.sentence_at(start)[0], brief.sentence_at(end - 1)[1]
    position = Position(sentence, (start, end), page=brief.document.span(start, start).page)
    return Claim(brief.text[slice(*sentence)], sources=(brief.text[start:end],), position=position)


def _owner(
    brief: Brief,
    quotation: Quotation,
    last: tuple[Quotation, BriefCitation] | None,
    overlap: Overlap,
) -> BriefCitation | None:
    """The citation of a quotation that none closes: in its footnote, or in its sentence."""
    text = brief.text
    after = text[quotation.closes : quotation.closes + 40]
    marks = len(after) - len(after.lstrip('.,;”" '))
    for cite in brief.cites_at(quotation.end - 2, quotation.closes + marks + 1):
        if brief.is_in_a_note(cite):
            return cite
    if is_of_another_source(brief, quotation):
        return None
    start = brief.lead_in(quotation)
    before = [c for c in brief.cites_at(start, quotation.opens) if not brief.quotation_at(c.start)]
    if before and _is_introduced_by(brief, before[-1], quotation, last):
        # "Súmulas 5 e 7", or a case and its tema: the one that has the words is meant.
        words = text[quotation.start : quotation.end]
        holders = (c for c in reversed(before) if len(before) > 1 and overlap(c, words))
        return next(holders, before[-1])
    if _names_another_source(brief, start, quotation.opens):
        return None
    end = min(brief.sentence_at(quotation.closes - 1)[1] + 1, quotation.closes + _LONGEST_LINK)
    for cite in brief.cites_at(quotation.closes, end)[:1]:
        at = brief.anchor(cite, quotation.closes)
        link = text[quotation.closes : at]
        if "\n\n" not in link and not _names_another_source(brief, quotation.closes, at):
            return cite if at != cite.start or has_cue("according_to", link) else None
    return None


def _is_introduced_by(
    brief: Brief,
    cite: BriefCitation,
    quotation: Quotation,
    last: tuple[Quotation, BriefCitation] | None,
) -> bool:
    text = brief.text
    end = cite.end if cite.end <= quotation.opens else brief.anchor(cite, 0)
    if last and not last[0].closed_by and last[0].closes > end:  # “this” and “that”
        between = text[last[0].closes : quotation.opens]
        return len(between) < 30 and not re.search(r"\d", between)
    link = text[end : quotation.opens]
    if _names_another_source(brief, end, quotation.opens) or brief.quotations_in(
        end, quotation.opens
    ):
        return False
    introduces = ":" in text[max(0, quotation.opens - 12) : quotation.opens]
    if not introduces and text[quotation.opens] not in '"“«':
        return False
    lead_in = text[max(brief.lead_in(quotation), end - 160) : quotation.opens]
    plain = not re.search(r"\w{3}", link) or _ANY_VERB.fullmatch(link) is not None
    return plain or has_cue("attributes", link) or (introduces and has_cue("transcribes", lead_in))


def _names_another_source(brief: Brief, start: int, end: int) -> bool:
    """A party or the court below speaks, or a statute is named just before the end."""
    near = brief.document.facts_touching(max(start, end - 45), end) if start < end else []
    by_a_statute = any(isinstance(fact, Provision) for fact in near)
    return by_a_statute or has_cue("other_voice", brief.text[start:end])


def _quotes_a_temas_judgment(cite: BriefCitation, around: str, quotes: Sequence[str]) -> bool:
    """A tema's record has its thesis, and not the acórdão that settled it."""
    said_to_be = has_cue("judgment", around) and not has_cue("thesis", around)
    return cite.reference.kind == "tema" and (
        said_to_be or any(opens_an_ementa(q, 0) for q in quotes)
    )


def _without_its_label(text: str, quotation: Quotation, cite: BriefCitation) -> Quotation:
    """The marks may take in the quoter's "Súmula 282:", "(Súmula 282)" or "(fls. 175)"."""
    for first in citable(text[quotation.start : quotation.end][:60])[:1]:
        after = _AFTER_A_LABEL.match(text, quotation.start + first.end, quotation.end - 1)
        if first.start <= 1 and first.key == cite.reference.key and after:
            quotation = quotation._replace(start=after.end())
    label = _CLOSING_LABEL.search(text, max(quotation.start + 1, quotation.end - 60), quotation.end)
    if not label:
        return quotation
    names_it = any(other.key == cite.reference.key for other in citable(label[0]))
    is_a_label = names_it or has_cue("from_the_file", label[0])
    return quotation._replace(end=label.start()) if is_a_label else quotation


def _words_around(brief: Brief, cite: BriefCitation, quotations: Sequence[Quotation]) -> str:
    """The words that introduce the quotations, and those on each side of the citation."""
    text = brief.text
    around = text[brief.lead_in(quotations[0]) : quotations[0].opens]
    if cite.start >= quotations[-1].end:
        around += text[max(quotations[-1].end, cite.start - 45) : cite.start]
    return around + re.split(r"[.)\n]", text[cite.end - 1 : cite.end + 40])[0]


def _claim(
    brief: Brief, cite: BriefCitation, quotations: Sequence[Quotation], stray: str | None
) -> Claim:
    text = brief.text
    quotations = [_without_its_label(text, quotation, cite) for quotation in quotations]
    start, end = relying_sentence(brief, cite, quotations)
    aside = [(q.opens, q.closes) for q in brief.quotations_in(start, end)]
    aside += ((other.start, other.end) for other in brief.cites_at(start, end))
    # After "Nos termos da Súmula 1,", a "sentença" or a "recorrente" is the thesis's own.
    is_a_thesis = bool(pointers_in(text[start:end]))
    cues = ("party_says", *(() if is_a_thesis else ("case_at_hand", "a_party", "other_voice")))
    cue = next((name for name in cues if has_cue(name, text[start:end])), None)
    if cue in ("case_at_hand", "party_says"):
        aside = [(start, end)]
    quotes = tuple(text[q.start : q.end] for q in quotations)
    around = _words_around(brief, cite, quotations) if quotations else ""
    anchor = brief.anchor(cite, 0)
    return Claim(
        text[start:end],
        quotes,
        listed=len(quotations) > 1,
        inline=True,
        sources=(cite.written(text),),
        paragraph=brief.paragraph_at(anchor),
        only_doubted=has_cue("of_the_appeal", text[start:end]),
        position=Position(
            claim=(start, end),
            reference=(cite.start, cite.end),
            quotes=tuple((q.start, q.end) for q in quotations),
            page=brief.document.span(anchor, anchor).page,
        ),
        stray_quote=stray,
        aside=tuple((a - start, b - start) for a, b in aside),
        of_the_parties=((0, end - start),) if cue else (),
        of_the_opinion=has_cue("opinion", around) or _quotes_a_temas_judgment(cite, around, quotes),
    )
