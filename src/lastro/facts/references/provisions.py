"""Find provisions and statutes, in either order and in lists."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lastro.facts.references.spelling import provision_urn, spell_provision
from lastro.facts.references.statutes import read_statutes, statute_words
from lastro.facts.references.subdivisions import NUMBER, Place, part_words, read_places, spelled
from lastro.facts.references.types import Path, Provision, Reference, ReferenceSpan, Statute
from lastro.facts.references.wording import (
    NUMBER_SIGN,
    OF,
    ROMAN,
    SPACE,
    WORD_START,
    ReferenceText,
    compiled,
    looks_like_a_year,
    loosely,
    squeezed,
    words,
)
from lastro.text.folding import fold
from lastro.text.sentences import sentence_spans

# "CF, art. 5º", "CTN (art. 3º)", "a Lei 9.430/96, em seu art. 74"
_STATUTE_TO_ARTICLE = rf"{SPACE}(?:[,(:-]{SPACE})?(?:(?:em|n[oa]s?)\s{SPACE}seus?\s{SPACE})?"
# "inciso I do", "incisos I e II, ambos do referido"
_PART_TO_WHOLE = rf",?{SPACE}(?:amb[oa]s\s)?{OF}{SPACE}(?:(?:referido|citado|mesmo)\s)?"
# The article's own words follow, or an elision, or its paragraph on a new line.
_HEADING = (
    rf"art(?:igo|\.)?{SPACE}{NUMBER}(?:[\s.:-]{{1,12}}+"
    rf"(?:(?!{ROMAN}[,.])(?P<letter_after>[a-z])|[(\[]\s?(?:\.|omissis))|[ .]{{0,4}}\n{SPACE}§)"
)
# With no Brazilian statute, "Article 11" and "the art 5 years ago" are English; these are not.
_PORTUGUESE = r"artigo|inciso|(?<!the[ -])(?<!prior )arts?\.\s?\d"
_LONGEST_LIST = 100
# How far back "a referida lei" may point: in characters, and in statutes.
_ANTECEDENT_REACH, _MOST_ANTECEDENTS = 600, 4


@dataclass(slots=True)
class _ListedProvision:
    place: Place
    article: str | None
    statute: Statute | None = None


@cache
def _opener() -> str:
    parts = part_words()
    either = rf"(?P<part>{parts.article}|{parts.label})|{statute_words().opener}"
    return rf"(?:{WORD_START}|(?=§))(?:{either})"


@cache
def _before_statute() -> str:
    part = part_words().part
    return (
        # An aside such as "(atual § 8º)" may come between an article and its statute.
        rf"(?:\s?\([^()]{{1,40}}\)(?=,?\sd[ao]\s))?(?:,?{SPACE}{part['summaries']}){{0,2}}"
        rf"\.?(?:(?<!\.)|(?<=[o°]\.)|(?=,|\sd[ao]\s)){SPACE}(?P<comma>[,/-]?){SPACE}"
        rf"(?P<of>(?:{OF}|d[ao](?=lei|c[a-z]{{1,2}}\b)){SPACE})?"
    )


def find_provisions(text: ReferenceText) -> Iterator[ReferenceSpan]:
    """The articles and statutes that a text cites, a span for each list of them."""
    opener, at = compiled(_opener()), 0
    earlier: deque[_ListedProvision] = deque(maxlen=_MOST_ANTECEDENTS)
    while found := opener.search(text.text, at):
        if found["part"]:
            members, at = _read_articles(text, found.start())
            if text.foreign and not any(member.statute for member in members):
                portuguese = compiled(_PORTUGUESE).search(text.text, found.start(), at)
                members = members if portuguese else []
        else:
            members = _read_statute_first(text, found.start())
        while members:
            if members[-1].statute is None:
                _resolve_anaphor(text, members, earlier)
            if members[-1].statute:
                earlier.append(members[-1])
            at = members[-1].place.end
            yield ReferenceSpan(members[0].place.start, at, [_finish(text, m) for m in members])
            members = _read_rest_of_list(text, at)
        at = max(at, found.end())


@cache
def _anaphor() -> str:
    listed = words("statutes")["anaphora"]
    same, noun = loosely(listed["before"]), loosely(listed["nouns"])
    return (
        rf",?{SPACE}(?:{OF}{SPACE})?(?P<same>{same}{SPACE})?(?P<noun>{noun})"
        rf"(?(same)|{SPACE}{loosely(listed['after'])})"
    )


def _resolve_anaphor(
    text: ReferenceText, members: list[_ListedProvision], earlier: deque[_ListedProvision]
) -> None:
    """Give "art. 44 do mesmo diploma" the last statute named that the noun can stand for."""
    found = text.match(_anaphor(), members[-1].place.end)
    if not found:
        return
    acts = words("statutes")["anaphora"]["nouns"][squeezed(found["noun"])]
    fitting = [
        named
        for named in earlier
        if named.statute
        and found.start() - named.place.end <= _ANTECEDENT_REACH
        and _is_one_of(named.statute, acts)
    ]
    if not fitting:
        return
    statute = fitting[-1].statute
    # Of two in its own sentence, either may be meant: the second often only amends the first.
    for rival in (other for other in fitting if other.statute != statute):
        if len(list(sentence_spans(text.written(rival.place.start, found.end())))) == 1:
            return
    for member in members:
        member.statute = statute


def _is_one_of(statute: Statute, acts: list[str]) -> bool:
    """Whether a statute is of one of these kinds. With none given, any is."""
    is_a_code = words("statutes")["named"].get(statute.name, {}).get("code")
    first_word = fold(statute.label).replace("/", " ").split()[0]
    return not acts or first_word in acts or bool(is_a_code and "codigo" in acts)


def _read_rest_of_list(text: ReferenceText, at: int) -> list[_ListedProvision]:
    """The second half of "arts. 405 do CC e 240 do CPC", which only its statute proves."""
    joint = text.match(part_words().joint + r"(?=\d)", at)
    members = (
        _read_articles(text, joint.end(), headless=True)[0] if joint and joint[0].strip() else []
    )
    return members if members and members[0].statute else []


def _read_statute_first(text: ReferenceText, start: int) -> list[_ListedProvision]:
    alone = read_statutes(text, start, with_article=False)
    statutes = alone or read_statutes(text, start, with_article=True)
    if not statutes:
        return []
    members = [_ListedProvision(Place(first, last, Path()), None, s) for s, first, last in statutes]
    statute, first, last = statutes[-1]
    link = text.match(rf"{_STATUTE_TO_ARTICLE}(?=art)", last)
    articles = _read_articles(text, link.end(), within=statute)[0] if link else []
    # A weak name counts only as the statute of the articles after it.
    sure = alone or text.written(first, last)[0].isupper()
    if articles and articles[0].statute is statute and sure:
        articles[0].place.start = first
        return members[:-1] + articles
    return members if alone else []


def _read_articles(
    text: ReferenceText, at: int, within: Statute | None = None, *, headless: bool = False
) -> tuple[list[_ListedProvision], int]:
    """The articles up to their statute, and how far the text was read."""
    members: list[_ListedProvision] = []
    sure, plural, end = 0, headless, at
    while len(members) < _LONGEST_LIST:
        inner, head_at = _read_inner_parts(text, at)
        end = max(end, head_at)
        head = text.match(rf"{part_words().article}\s?\.?{SPACE}{NUMBER_SIGN}?", head_at)
        if head_at > at and not (inner and head):
            break
        number = text.match(NUMBER, head.end() if head else at)
        if not number or not (head or members or headless):
            break
        if text.match(r"\s?%|/\d", number.end()) if head else text.is_a_quantity(number.end()):
            break
        if (
            not head
            and looks_like_a_year(number[0])
            and not text.match(r",?\s(?:d[ao]\s|§)", number.end())
        ):
            break
        plural = bool(head["articles"]) if head else plural
        article, end = _article(text, number)
        places = read_places(text, Place(head_at, end, Path()), among_articles=plural)
        members += (_ListedProvision(place, article) for place in _nested(inner, places))
        end = places[-1].end
        if statute := _read_own_statute(text, end, bare=within is None and not headless):
            for member in members:
                member.statute = statute[0]
            members[-1].place.end = statute[1]
            return members, statute[1]
        # After a singular "art.", a bare number counts only if a statute closes the list.
        if head or plural or places[0].path != Path():
            sure = len(members)
        joint = text.match(part_words().joint, end)
        assert joint
        if not joint[0].strip() or (joint["comma"] == ";" and not plural):
            break
        at = joint.end()
    for member in members:
        member.statute = within
    return members[:sure], end


def _article(text: ReferenceText, number: re.Match[str]) -> tuple[str, int]:
    """With no hyphen, "170A" is 170-A. But "5ª" and "5o" are ordinals, and "5e 6" is a list."""
    glued = text.match(r"[o°]?([a-np-z])(?![a-z0-9])", number.end("figure"))
    if glued and text.written(*glued.span(1)) not in ("ª", "e"):
        return spelled(number["figure"], glued[1]), glued.end()
    return spelled(number["figure"], number["letter"]), number.end()


def _read_inner_parts(text: ReferenceText, at: int) -> tuple[list[Place], int]:
    """The "alínea a do inciso I do" before an article, and where the article would start."""
    whole, places = list[Place](), list[Place]()
    for _ in range(_LONGEST_LIST):
        if not text.match(part_words().label, at):
            break
        outer = read_places(text, Place(at, at, Path()))
        link = text.match(_PART_TO_WHOLE, outer[-1].end)
        if not link or outer[-1].end == at:
            return [], max(outer[-1].end, at + 1)
        # In "inciso II do § 1º e o inciso I do § 2º", the second inciso starts afresh.
        depth = max(level for level, part in enumerate(outer[0].path) if part)
        if places and outer[1:] and outer[1].path[depth] == outer[0].path[depth]:
            whole += _nested(places, outer[:1])
            places = [_below(place, depth) for place in outer[1:]]
        else:
            places = _nested(places, outer)
        at = link.end()
    return whole + places, at


def _below(place: Place, depth: int) -> Place:
    parts = (part if level > depth else None for level, part in enumerate(place.path))
    return Place(place.start, place.end, Path(*parts))


def _nested(inner: list[Place], outer: list[Place]) -> list[Place]:
    """Put each inner part into the first of the outer ones."""
    if not inner:
        return outer
    for place in inner:
        parts = [mine or theirs for mine, theirs in zip(place.path, outer[0].path, strict=True)]
        place.path = Path(None if parts[0] == "caput" and parts[1] else parts[0], *parts[1:])
    inner[-1].end = outer[0].end
    return inner + outer[1:]


def _read_own_statute(text: ReferenceText, at: int, *, bare: bool) -> tuple[Statute, int] | None:
    """`bare` allows a statute with no "do" before it: "art. 85, CPC"."""
    link = text.match(_before_statute(), at)
    if not link or not (link["of"] or bare):
        return None
    starts = [link.end()]
    if adjective := text.match(rf"{part_words().part['adjectives']}{SPACE}", link.end()):
        starts.append(adjective.end())
    for start in starts:
        for statute, _, end in read_statutes(text, start, with_article=True):
            if link["of"]:
                return statute, end
            # Any word in capitals would pass for a statute that is not listed.
            listed = statute.act or text.match(statute_words().opener, start)
            if listed and text.written(start, end)[0].isupper():
                return statute, end
    return None


def _finish(text: ReferenceText, member: _ListedProvision) -> Reference:
    place, article, statute = member.place, member.article, member.statute
    return Provision(
        "provision",
        *text.place(place.start, place.end),
        spell_provision(statute, article, place.path),
        statute=statute,
        article=article,
        path=place.path,
        urn=provision_urn(statute, article, place.path),
        heading=statute is None and _is_a_heading(text, place.start),
    )


def _is_a_heading(text: ReferenceText, start: int) -> bool:
    found = text.match(_HEADING, start)
    if not found or not text.written(start, start + 3).istitle():
        return False
    return not found["letter_after"] or text.written(*found.span("letter_after")).isupper()
