"""Read whom and when a citation attributes a decision to."""

import re
from functools import cache
from itertools import chain

import msgspec

from lastro.facts.references.courts import read_court, states
from lastro.facts.references.credits import (
    LABELLED,
    DateRole,
    read_bare_date,
    read_bare_name,
    read_date,
    read_judge,
)
from lastro.facts.references.find import without_overlaps
from lastro.facts.references.finders import CASE_FINDERS
from lastro.facts.references.leads import read_lead
from lastro.facts.references.panels import read_panel, spell_panel
from lastro.facts.references.types import Case, ReferenceSpan
from lastro.facts.references.wording import NUMBER_SIGN, ReferenceText, compiled, loosely, words
from lastro.facts.types import Moment
from lastro.text.folding import Folded

# No citation is longer, so reading one costs the same in a text of any length.
_REACH = 700
# Marks and small words between two fields, and the label of a process number.
_SEPARATOR = (
    r"(?:[\s,;:/\[(|_•-]|\.(?=\s?[,;]))*+(?:(?:e|d[ao]|pel[ao]|n[ao])\s)?"
    rf"(?:proc(?:esso|\.)\s?{NUMBER_SIGN}?(?=\d{{5}}\.?\d{{6}}|\d{{1,7}}-\d\d\.))?"
)
# The quoter's note may come before the closing bracket.
_CLOSE = r"\.?(?:\s?[,;-]\s?(?:grif|desta|sem\s|g\.)[a-z\s.-]{0,30})?\s?[)\]]"
# A remark between two fields: "por unanimidade", "(Tema 779)".
_REMARK = r"[^,;()\[\].|]{1,50}(?:\.[^\s,;()][^,;().]{0,20}){0,2}(?:(?<=\d)\))?(?=[,;])"
# A judge's code or office.
_ASIDE = r"\s{0,3}\((?:\d{1,5}|(?:des|jui|min|conv)[^()]{0,90})\)"
# Where the gazette printed it.
_PAGES = r",?\s?(?:p|pp|pag|pg)\b[.:]?\s?\d[\d/-]{0,12}"


class Detail(msgspec.Struct, frozen=True, gc=False):
    """A part of an attribution: `text` is the original from `start` to `end`."""

    value: str
    text: str
    start: int
    end: int


class Attribution(msgspec.Struct, frozen=True):
    """What a citation says of a decision. A part that it leaves out is None."""

    # Where the last part ends, or the bracket that closes the citation.
    end: int
    rapporteurs: tuple[Detail, ...] = ()
    # The "relator para o acórdão", whom the courts' records name as the rapporteur.
    rapporteur_for_decision: Detail | None = None
    panel: Detail | None = None
    judged: Moment | None = None
    published: Moment | None = None
    # A date with no label, which may be either of those.
    dated: Moment | None = None
    court: Detail | None = None
    state: Detail | None = None


def read_attribution(text: str, start: int = 0) -> Attribution:
    """What a whole citation says, or the text after a case that ends at `start`.

    Its offsets count in `text`.
    """
    return _AttributionReader(text, start).read()


def read_around(text: str, case: Case, opens: int, floor: int = 0) -> tuple[int, Attribution]:
    """A case's details on both sides of its number, and where they start.

    `opens` is where its citation may start, such as a bracket. Nothing before `floor` is its own.
    """
    found = read_attribution(text, opens)
    if found.end < case.end:
        opens, found = case.start, read_attribution(text, case.start)
    lead = read_lead(text, case.start, opens if opens < case.start else floor)
    # "O STJ, no REsp …" says nothing that the class does not.
    if not lead or all(field.value == case.court for field in lead.fields):
        return opens, found
    for name, value, start, end in lead.fields:
        detail = Detail(value, text[start:end], start, end)
        if name == "rapporteur":
            found = msgspec.structs.replace(found, rapporteurs=found.rapporteurs or (detail,))
        elif not getattr(found, name):
            found = msgspec.structs.replace(found, **{name: detail})
    return min(opens, lead.start), found


def read_rapporteur(text: str, start: int) -> Attribution:
    """The rapporteur named right after a tema that ends at `start`."""
    found = _AttributionReader(text, start, of_a_tema=True).read()
    # A tema's table has its rapporteur, so who wrote the acórdão cannot be compared alone.
    if not found.rapporteurs:
        return Attribution(start)
    return Attribution(found.end, found.rapporteurs, found.rapporteur_for_decision)


@cache
def _before_a_body() -> str:
    return loosely(words("attribution")["before_a_body"]) + r"[\s:]{1,4}"


class _AttributionReader:
    def __init__(self, original: str, offset: int, *, of_a_tema: bool = False) -> None:
        self._text = text = ReferenceText(Folded(original[offset : offset + _REACH]), foreign=False)
        self._offset = offset
        self._of_a_tema = of_a_tema
        self._untitled = False
        found = chain.from_iterable(finder(text) for finder in CASE_FINDERS)
        self._cases = {passage.start: passage for passage in without_overlaps(found)}
        self._schemes: set[str] = set()
        self._found = Attribution(offset)

    def read(self) -> Attribution:
        text = self._text
        at = end = remarks = 0
        while remarks <= (0 if self._of_a_tema else 2):
            gap = text.match(_SEPARATOR, at)
            assert gap
            if (at or self._of_a_tema) and self._breaks_off(gap):
                break
            stop = self._read_field(gap.end(), gap[0]) or self._after_a_stop(gap.end())
            if not stop and at == end > 0:
                stop = self._read_unlabelled(gap.end(), gap[0])
            if stop:
                at = end = stop
            elif ";" not in gap[0] and (remark := self._remark(gap.end())):
                at, remarks = remark.end(), remarks + 1
            else:
                break
        if end and (bracket := text.match(_CLOSE, end)):
            end = bracket.end()
        last = text.place(0, end)[2] if end else 0
        return msgspec.structs.replace(self._found, end=self._offset + last)

    def _breaks_off(self, gap: re.Match[str]) -> bool:
        """A table's row ends a citation. So does a paragraph, unless a list of details follows."""
        if compiled(r"\|\s*\n").search(gap[0]):
            return True
        blank_line = compiled(r"\n\s*\n").search(gap[0])
        return bool(blank_line) and not self._text.match(LABELLED, gap.end())

    def _read_unlabelled(self, at: int, gap: str) -> int | None:
        """A date or a name, which only its place among the other fields shows to be one."""
        text, found = self._text, self._found
        if ";" in gap or self._of_a_tema:
            return None
        detailed = found.rapporteurs or found.panel or "|" in gap or text.match(r"de\s", at)
        if detailed and not (found.judged or found.published):
            stop = text.match(r"\.\s", at)
            if date := read_bare_date(text, stop.end() if stop else at):
                return self._note_date(*date)
        if found.rapporteurs or gap.strip() not in (",", "|") or not self._schemes:
            return None
        end = read_bare_name(text, at)
        self._untitled = end is not None
        return self._note_judge(False, at, end) if end else None

    def _remark(self, at: int) -> re.Match[str] | None:
        remark = self._text.match(_REMARK, at)
        holds_a_case = remark and any(at <= start < remark.end() for start in self._cases)
        return None if holds_a_case else remark

    def _after_a_stop(self, at: int) -> int | None:
        """Some courts put stops between the fields, and "(CARF)" may be followed by more."""
        stop = self._text.match(r"\.\s{1,3}|\)(?=,)", at)
        if not stop or not at:
            return None
        if stop[0] == ")":
            opened = self._text.before(r"\([^(),]{1,40}", at, 42)
            return stop.end() if opened and opened.start() else None
        return None if stop.end() in self._cases else self._read_field(stop.end(), stop[0])

    def _read_field(self, at: int, gap: str) -> int | None:
        """Note the field here, and give its end. A repeated one is another citation's."""
        text, found = self._text, self._found
        if at in self._cases:
            return None if ";" in gap or self._of_a_tema else self._read_case(self._cases[at])
        if date := read_date(text, at):
            return self._note_date(*date)
        if end := self._read_body(at, gap):
            return end
        if judge := read_judge(text, at):
            if self._untitled:  # that name was a party's or a place's
                self._untitled = False
                self._note(rapporteurs=())
                return self._note_judge(*judge)
            # A further rapporteur comes straight after the first.
            further = found.rapporteurs and not judge[0]
            ended = found.judged or found.published or gap.strip() not in (",", "e")
            return None if further and ended else self._note_judge(*judge)
        if label := text.match(_before_a_body(), at):
            return self._read_body(label.end(), gap)
        state = text.match(states().pattern, at) if gap.strip() in ("/", "-") else None
        if state and not found.state and text.written(*state.span())[0].isupper():
            self._note(state=self._detail(*state.span(), states()[state[0]]))
            return state.end()
        return None

    def _read_body(self, at: int, gap: str) -> int | None:
        text, found = self._text, self._found
        if (panel := read_panel(text, at)) and not found.panel:
            self._note(panel=self._detail(at, panel[1], spell_panel(panel[0])))
            return panel[1]
        if not (court := read_court(text, at)) or found.court or ";" in gap:
            return None
        # In "REsp 1, STF, RE 2" the court opens the next citation.
        link = text.match(r"\s?[,:.-]?\s?(?P<statement>sumula|tema)?", court[1])
        if "class" in self._schemes and link and (link["statement"] or link.end() in self._cases):
            return None
        self._note(court=self._detail(at, court[1], court[0]))
        return court[1]

    def _note_date(self, role: DateRole, moment: Moment, end: int) -> int | None:
        if getattr(self._found, role):
            return None
        start, stop = moment.start + self._offset, moment.end + self._offset
        self._note(**{role: msgspec.structs.replace(moment, start=start, end=stop)})
        pages = self._text.match(_PAGES, end)
        return pages.end() if pages else end

    def _read_case(self, passage: ReferenceSpan) -> int | None:
        """A citation gives a decision's numbers before its judge and dates, one in each scheme."""
        case, found = passage.references[0], self._found
        assert isinstance(case, Case)
        late = found.rapporteurs or found.judged or found.published
        # After a case that was read already, only its other numbers belong to the citation.
        if case.scheme in self._schemes or (
            case.scheme == "class" and (late or self._follows_a_case())
        ):
            return None
        self._schemes.add(case.scheme)
        for word in compiled(r"[a-z]+").finditer(self._text.text, passage.start, passage.end):
            court = read_court(self._text, word.start())
            if court and not self._found.court and word[0] == court[0].lower():
                self._note(court=self._detail(*word.span(), court[0]))
            elif case.state and states().get(word[0]) == case.state:
                self._note(state=self._detail(*word.span(), case.state))
        return passage.end

    def _follows_a_case(self) -> bool:
        return self._offset > 0 and self._text.match(r"\s?[,;]|\se\s", 0) is not None

    def _note_judge(self, for_the_decision: bool, start: int, end: int) -> int:
        name = self._detail(start, end, " ".join(self._text.written(start, end).split()))
        if for_the_decision:
            self._note(rapporteur_for_decision=name)
        else:
            self._note(rapporteurs=(*self._found.rapporteurs, name))
        aside = self._text.match(_ASIDE, end)
        return aside.end() if aside else end

    def _note(self, **parts: object) -> None:
        self._found = msgspec.structs.replace(self._found, **parts)

    def _detail(self, start: int, end: int, value: str) -> Detail:
        written, first, last = self._text.place(start, end)
        return Detail(value, written, first + self._offset, last + self._offset)
