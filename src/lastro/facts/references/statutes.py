"""Read the name or the number of a law, a decree or a rule."""

from functools import cache

from lastro.facts.references.catalogue import named_statute, numbered_statute, years_of
from lastro.facts.references.courts import court_after, read_court, states
from lastro.facts.references.types import Statute
from lastro.facts.references.wording import (
    ACRONYM,
    INTEGER,
    NEXT_IN_LIST,
    NUMBER_SIGN,
    OF,
    SPACE,
    Names,
    ReferenceText,
    cited_year,
    digits_of,
    looks_like_a_year,
    loosely,
    squeezed,
    words,
)

_YEAR = r"(?:1\.?[89]\d\d|2\.?0\d\d)(?!\d)"
# English writers put a comma between thousands. A reissue follows a dash: MP 2.200-2.
_NUMBER = (
    rf"(?P<serial>\d{{1,2}}(?:(?:\.\s|,)\d{{3}}(?!\d)| \d{{3}}(?=/\d|,? de \d))|{INTEGER})"
    r"(?:-(?P<reissue>\d\d?(?!\d)|[a-z](?=/)))?"
)
# "/99", ", de 2017", ", de 24 de agosto de 2001", " de 02/12/2008"
_DATED = (
    rf"\s?/\s?(?P<slash>{_YEAR}|\d\d(?!\d))"
    rf"|,?{SPACE}(?:de|of){SPACE}(?:\d\d?\.?[o°]?(?:{SPACE}de{SPACE}[a-z]{{4,9}}{SPACE}(?:de)?{SPACE}"
    rf"|[./-]\d\d?[./-](?P<short>\d\d(?!\d))?))?(?(short)|(?P<long>{_YEAR}))"
)
# An issuer's acronym: "IN RFB", "Portaria PGFN/RFB", "Res.-TSE".
_ISSUER = rf"[\s/-]{{1,3}}(?:d[ao]\s)?(?!{NUMBER_SIGN}\d)([a-z]{{2,8}}(?:/[a-z]{{2,8}}){{0,2}})\b"
# The next word of a name, past its particle.
_NAME_WORD = r"(?:\s{1,3}(?:d[aeo]s?|e|sobre))?\s{1,3}([a-z]{2,20})\b"
# "/73" is always an edition; "de 2015" only if the code has one of that year.
_EDITION = rf"(?:\s?[/-]\s?|(?P<loose>,?{SPACE}(?:{OF}{SPACE})?))(?P<year>{_YEAR}|\d\d(?![\do°]))"
# "CPC 27" is an accounting standard.
_STANDARD = r"cpc (?:n[o°.] ?)?([0-4]\d|50)(?![\d/]|[.,]\d)"


class _StatutePatterns:
    def __init__(self) -> None:
        listed = words("statutes")
        self.acts = Names(listed["acts"])
        self.spheres = Names(listed["spheres"])
        named = listed["named"]
        self.named = Names(
            {
                name: [*entry.get("names", ()), *entry.get("weak", ()), *entry.get("dated", ())]
                for name, entry in named.items()
            }
        )
        self.weak = {squeezed(word) for entry in named.values() for word in entry.get("weak", ())}
        self.dated = {
            squeezed(word): year
            for entry in named.values()
            for word, year in entry.get("dated", {}).items()
        }
        self.doubtful = frozenset(listed["doubtful"])
        self.foreign = frozenset(map(squeezed, listed["foreign"]))
        self.unlisted = loosely(listed["unlisted"])
        self.of_another_country = rf"\s{{1,3}}{loosely(listed['of_another_country'])}"
        self.opener = f"{self.acts.pattern}|{self.named.pattern}"


@cache
def statute_words() -> _StatutePatterns:
    """The names and patterns of statutes, built once."""
    return _StatutePatterns()


_PlacedStatute = tuple[Statute, int, int]


def read_statutes(text: ReferenceText, at: int, *, with_article: bool) -> list[_PlacedStatute]:
    """The statute that starts here, or each of "Leis 10.637/02 e 10.833/03", with its span."""
    if numbered := _read_numbered(text, at, with_article):
        return numbered
    if not with_article and not text.foreign and (standard := text.match(_STANDARD, at)):
        number = str(int(standard[1]))
        return [(numbered_statute("Pronunciamento CPC", number, None, None), *standard.span())]
    named = _read_named(text, at, with_article)
    if named and (abroad := text.match(statute_words().of_another_country, named[2])):
        label = " ".join(text.written(at, abroad.end()).split())
        return [(Statute(label, name=squeezed(text.text[at : abroad.end()])), at, abroad.end())]
    if with_article and not text.foreign:
        unlisted = _read_unlisted(text, at)
        # "Constituição Estadual" is not the "Constituição".
        if unlisted and (not named or _is_qualified(text, named)):
            return [unlisted]
    return [named] if named else []


def _is_qualified(text: ReferenceText, named: _PlacedStatute) -> bool:
    weak = squeezed(text.text[named[1] : named[2]]) in statute_words().weak
    local = r"\s{1,3}(?:estadual|municipal|d[oe]\s{1,3}(?:estado|municipio))"
    return weak and text.match(local, named[2]) is not None


def _read_numbered(text: ReferenceText, start: int, with_article: bool) -> list[_PlacedStatute]:
    known = statute_words()
    head = text.match(known.acts.pattern, start)
    if not head:
        return []
    act, word = known.acts[head[0]], squeezed(head[0])
    if word in known.doubtful and not text.written(*head.span()).isupper():
        return []
    issuer, at = _read_issuer(text, head.end(), act)
    lead = text.match(rf"{ACRONYM}[\s-]{{0,8}}+(?P<sign>{NUMBER_SIGN})?(?=\d)", at)
    if not lead:
        return []
    statutes: list[_PlacedStatute] = []
    at = lead.end()
    while number := text.match(_NUMBER, at):
        dated = text.match(_DATED, number.end())
        year = cited_year(dated["slash"] or dated["short"] or dated["long"]) if dated else None
        end = dated.end() if dated else number.end()
        serial = number["serial"]
        if not dated and text.is_a_quantity(end, labelled=not statutes and "." in serial):
            break
        if statutes:
            plural = head[0].split()[0].endswith("s")
            sure = bool(dated and (plural or dated["slash"])) or (plural and "." in serial)
        elif word in known.foreign or (text.foreign and (len(word) < 4 or word == "circular")):
            sure = ("." in serial or bool(dated and dated["slash"]) or word == "lei") and (
                word != "in" or bool(issuer)
            )
        else:
            small = len(serial) < 3 and word not in known.doubtful and act not in ("LC", "EC")
            plain = not small and not looks_like_a_year(serial)
            sure = bool(dated or lead["sign"] or issuer or with_article or plain)
        # No statute has a number in the millions, but a damaged "REs 1.234.567" does.
        if not sure or serial.count(".") > 1 or text.match(r"/\d\d?/\d", number.end()):
            break
        if not issuer and act not in words("statutes")["lexml"]:
            issuer, end = court_after(text, end) or (None, end)
        reissue = f"-{number['reissue'].upper()}" if number["reissue"] else ""
        statute = numbered_statute(act, f"{int(digits_of(serial))}{reissue}", year, issuer)
        statutes.append((statute, at if statutes else start, end))
        joint = text.match(NEXT_IN_LIST, end)
        if not joint or with_article:
            break
        at = joint.end()
    return statutes


def _read_issuer(text: ReferenceText, at: int, act: str) -> tuple[str | None, int]:
    known = statute_words()
    if sphere := text.match(rf"{SPACE}\(?({known.spheres.pattern})\)?", at):
        name = known.spheres[sphere[1]]
        return None if name == "federal" else name, sphere.end()
    if act in words("statutes")["lexml"]:
        state = text.match(rf"[\s/]{{1,3}}(?:do\sestado\s{OF}\s)?{states().pattern}(?=\sn)", at)
        return ("estadual", state.end()) if state else (None, at)
    found = text.match(_ISSUER, at)
    if not found:
        return None, at
    if court := read_court(text, found.start(1)):
        return court
    written = text.written(*found.span(1))
    return (found[1].upper(), found.end()) if written[0].isupper() else (None, at)


def _read_named(text: ReferenceText, start: int, with_article: bool) -> _PlacedStatute | None:
    known = statute_words()
    found = text.match(known.named.pattern, start)
    if not found:
        return None
    name, word, end = known.named[found[0]], squeezed(found[0]), found.end()
    year = known.dated.get(word)
    edition = text.match(_EDITION, end)
    if edition and not text.match(r"[./]\d|\s?%", edition.end()):
        stated = cited_year(edition["year"])
        if edition["loose"] is None or (stated in years_of(name) and "\n" not in edition["loose"]):
            year, end = stated, edition.end()
    abbreviated = len(word) <= 5
    if abbreviated and not with_article and not text.written(*found.span()).isupper():
        return None
    proven = with_article or (end > found.end() and year in years_of(name))
    if not proven and (word in known.weak or (text.foreign and abbreviated and word != "ctn")):
        return None
    return named_statute(name, year), start, end


def _read_unlisted(text: ReferenceText, start: int) -> _PlacedStatute | None:
    """A name in capitals after an article: "da LODF", "da Lei Orgânica do Município"."""
    if head := text.match(statute_words().unlisted, start):
        end = head.end()
        # In an ementa's heading every word has capitals, so the name cannot be told from the rest.
        shouted = text.written(*head.span()).isupper()
        for _ in range(1 if shouted else 6):
            word = text.match(_NAME_WORD, end)
            if not word or not text.written(*word.span(1))[0].isupper():
                break
            end = word.end()
        if end == head.end():
            return None
    else:
        acronym = text.match(r"[a-z]{3,8}\b(?:/(?:[a-z]{2,4}|\d{4}|\d\d)\b)?", start)
        if not acronym or not text.written(*acronym.span()).isupper():
            return None
        if text.written(max(0, start - 4), start).isupper() or read_court(text, start):
            return None
        end = acronym.end()
    label = " ".join(text.written(start, end).split())
    name, slash, year = text.text[start:end].partition("/")
    if slash and year.isdigit():
        return Statute(label, year=cited_year(year), name=squeezed(name)), start, end
    return Statute(label, name=squeezed(text.text[start:end])), start, end
