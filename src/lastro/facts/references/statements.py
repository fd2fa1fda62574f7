"""Find súmulas and temas, alone or in lists."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lastro.facts.references.courts import court_after, court_before, read_court
from lastro.facts.references.types import Reference, ReferenceSpan, Sumula, Tema
from lastro.facts.references.wording import (
    NUMBER_SIGN,
    OF,
    ROMAN,
    SPACE,
    SPACED_THOUSAND,
    WORD_START,
    Names,
    ReferenceText,
    compiled,
    digits_of,
    dotted,
    words,
)
from lastro.text.folding import fold

_NUMBER = rf"(?:{SPACED_THOUSAND}|\d\.\d{{3}}|\d{{1,4}})(?!\d|\.\d)"
# A súmula's item: "331, IV", or "item IV da Súmula 331".
_ITEM = rf',?{SPACE}(?:(?:item|itens|inciso)\s)?"?(?P<item>{ROMAN})"?(?:\se\s{ROMAN})?'
_ITEM_BEFORE = rf'\b(?:item|inciso)\s+"?(?P<item>{ROMAN})"?,?\s+d[ao]\s+'
# "Enunciado 7 da Súmula do STJ", "OJ 351 da SBDI-1 do TST"
_COLLECTION = (
    rf",?{SPACE}(?:(?:d[ao]s?|/|-){SPACE})?(?:(?<=\s)sumulas?(?P<binding>\svinculante)?"
    rf"(?!\w|{SPACE}{NUMBER_SIGN}?\d)(?:{SPACE}d[ea]{SPACE}jurisprudencia)?|sb?di-?\s?(?:[12]|ii?)\b)"
)
_OF_A_BODY = r",?\sd[ao]s?\s(?!sumula|corte|tribunal)([a-z])"
# A range gives its two ends.
_JOINT = rf"{SPACE}(?:[,;]{SPACE}(?:e\s)?|(?:e|ou|a|and|or)\s){SPACE}{NUMBER_SIGN}?(?=\d)"


class _SeriesPatterns:
    def __init__(self) -> None:
        listed = words("cases")
        self.need_a_court = listed["statement_words"]["need_a_court"]
        series = {name: list(names) for name, names in listed["statements"].items()}
        for word, name in self.need_a_court.items():
            series[name].append(word)
        self.series = Names(series)
        self.regimes = Names(listed["statement_words"]["regimes"])
        self.regime = rf"{SPACE}(?:{OF}|[/-])?{SPACE}({self.regimes.pattern})"


@cache
def _patterns() -> _SeriesPatterns:
    return _SeriesPatterns()


@dataclass(slots=True)
class _ListedStatement:
    start: int
    end: int
    number: int
    series: str
    item: str | None = None
    court: str | None = None


def find_statements(text: ReferenceText) -> Iterator[ReferenceSpan]:
    """The súmulas and temas that a text cites, a span for each list of them."""
    opener, at = compiled(WORD_START + _patterns().series.pattern), 0
    while found := opener.search(text.text, at):
        # "Enunciado da Súmula Vinculante" is tried again from its next word.
        at = found.start() + 1
        if members := _read_members(text, *found.span()):
            at = members[-1].end
            yield ReferenceSpan(members[0].start, at, [_finish(text, member) for member in members])


def _read_members(text: ReferenceText, start: int, at: int) -> list[_ListedStatement]:
    head = text.text[start:at]
    series = _patterns().series[head]
    court, at = _read_court(text, at, series) or (None, at)
    lead = text.match(rf"{SPACE}(?:[:-]{SPACE})?{NUMBER_SIGN}?(?=\d)", at)
    if not lead or head == "s":
        return []
    members = _read_list(text, lead.end(), series, plural=head.split()[0].endswith("s"))
    if not members:
        return []
    members[0].start = start
    if item := text.before(_ITEM_BEFORE, start, 24):
        members[0].start, members[0].item = item.start(), item["item"].upper()
    # A court holds for the numbers before it: "282 e 356 do STF e 211 do STJ".
    court = court or court_before(text, start)
    for member in reversed(members):
        court = member.court = member.court or court
    if court is None and _needs_a_court(text, head, start, lead.start(), lead.end()):
        return []
    # "Enunciado 659 da IX Jornada de Direito Civil" is no court's.
    issuer = text.match(_OF_A_BODY, members[-1].end) if head.startswith("enunciado") else None
    if court is None and issuer and text.written(*issuer.span(1)).isupper():
        return []
    return members


def _needs_a_court(text: ReferenceText, head: str, start: int, end: int, number: int) -> bool:
    if head in _patterns().need_a_court:
        return True
    if len(head) <= 3 and not head.endswith("."):  # SV, OJ, sum
        return text.foreign or not text.written(start, end)[:2].isupper()
    # "…sobre o tema\n2. O recurso": an item's number after the common noun.
    return (text.foreign and head == "sum.") or (
        text.text[end:number].isspace()
        and text.match(r"\d\d?(?:\.|\s?[)-])\s", number) is not None
        and "\n" in text.text[end:number]
        and text.written(start, end).islower()
    )


def _read_list(
    text: ReferenceText, at: int, series: str, *, plural: bool
) -> list[_ListedStatement]:
    members: list[_ListedStatement] = []
    sure = 0
    while found := text.match(_NUMBER, at):
        if text.is_a_quantity(found.end(), labelled=not members):
            break
        member = _ListedStatement(at, found.end(), int(digits_of(found[0])), series)
        _read_rest(text, member)
        members.append(member)
        # After a singular, more numbers count only if a court closes their list.
        if member.court or len(members) == 1 or (plural and not members[sure - 1].court):
            sure = len(members)
        joint = text.match(_JOINT, member.end)
        if not joint:
            break
        at = joint.end()
    return members[:sure]


def _read_rest(text: ReferenceText, member: _ListedStatement) -> None:
    if member.series != "Tema":
        _read_item(text, member)
        if collection := text.match(_COLLECTION, member.end):
            member.end = collection.end()
            member.series = "Súmula Vinculante" if collection["binding"] else member.series
    if court := _read_court(text, member.end, member.series):
        member.court, member.end = court
        if member.series != "Tema" and not member.item:
            _read_item(text, member)


def _read_item(text: ReferenceText, member: _ListedStatement) -> None:
    item = text.match(_ITEM, member.end)
    # "I" may be a pronoun, or the number of the ementa's next item.
    if not item or text.match(r"\s?-\s|\s(?!d[ao]\b|e\b|of\b)[a-z]", item.end()):
        return
    if text.written(*item.span("item")).isupper() and "\n" not in item[0]:
        member.item, member.end = item["item"].upper(), item.end()


def _read_court(text: ReferenceText, at: int, series: str) -> tuple[str, int] | None:
    if series == "Tema" and (regime := text.match(_patterns().regime, at)):
        return court_after(text, regime.end()) or (_patterns().regimes[regime[1]], regime.end())
    return court_after(text, at) or read_court(text, at)


def _finish(text: ReferenceText, member: _ListedStatement) -> Reference:
    series, court = member.series, member.court
    if series == "Súmula Vinculante":
        # The CARF's binding súmulas keep their ordinary numbers.
        series, court = ("Súmula", court) if court == "CARF" else (series, court or "STF")
    value = f"{series} {dotted(member.number)}"
    if court and not (series == "Súmula Vinculante" and court == "STF"):
        value += f"/{court}"
    value += f", {member.item}" if member.item else ""
    return (Tema if series == "Tema" else Sumula)(
        "tema" if series == "Tema" else "sumula",
        *text.place(member.start, member.end),
        value,
        key=f"{fold(series).replace(' ', '_')}:{member.number}",
        series=series,
        number=member.number,
        court=court,
        item=member.item,
    )
