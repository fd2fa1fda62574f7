"""Read whom and when a citation attributes a decision to."""

import re
from itertools import chain

import msgspec

from lastro.facts.references.courts import read_court, states
from lastro.facts.references.credits import read_date, read_judge
from lastro.facts.references.find import CASE_FINDERS, without_overlaps
from lastro.facts.references.panels import read_panel, spell_panel
from lastro.facts.references.types import Case, Passage
from lastro.facts.references.wording import NUMBER_SIGN, Text, compiled
from lastro.facts.types import Moment
from lastro.text.folding import Folded

# No citation is longer, so reading one costs the same in a text of any length.
_REACH = 700
# Marks and small words between two fields, and the label of a process number.
_SEPARATOR = (
    r"(?:[\s,;:/\[(-]|\.(?=\s?[,;]))*+(?:(?:e|d[ao]|pel[ao]|n[ao])\s)?"
    rf"(?:proc(?:esso|\.)\s?{NUMBER_SIGN}?(?=\d{{5}}\.?\d{{6}}|\d{{1,7}}-\d\d\.))?"
)
# The quoter's note may come before the closing bracket.
_CLOSE = r"\.?(?:\s?[,;-]\s?(?:grif|desta|sem\s|g\.)[a-z\s.-]{0,30})?\s?[)\]]"
# A remark between two fields: "por unanimidade", "(Tema 779)".
_REMARK = r"[^,;()\[\].]{1,50}(?:\.[^\s,;()][^,;().]{0,20}){0,2}(?:(?<=\d)\))?(?=[,;])"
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
    court: Detail | None = None
    state: Detail | None = None


def read_attribution(text: str, start: int = 0) -> Attribution:
    """Read a whole citation, or what follows a case that ends at `start`. Offsets are `text`'s."""
    window = Text(Folded(text[start : start + _REACH]), foreign=False)
    return _Reader(window, start).read()


class _Reader:
    def __init__(self, text: Text, offset: int) -> None:
        self._text = text
        self._offset = offset
        found = chain.from_iterable(finder(text) for finder in CASE_FINDERS)
        self._cases = {passage.start: passage for passage in without_overlaps(found)}
        self._schemes: set[str] = set()
        self._found = Attribution(offset)

    def read(self) -> Attribution:
        text, at, end, remarks = self._text, 0, 0, 0
        while remarks <= 2:
            gap = text.match(_SEPARATOR, at)
            assert gap
            if compiled(r"\n\s*\n").search(gap[0]) and at:
                break
            if (stop := self._read_field(gap.end(), gap[0])) is not None or (
                stop := self._after_a_stop(gap.end())
            ):
                at = end = stop
            elif ";" not in gap[0] and (remark := self._remark(gap.end())):
                at, remarks = remark.end(), remarks + 1
            else:
                break
        if end and (bracket := text.match(_CLOSE, end)):
            end = bracket.end()
        last = text.place(0, end)[2] if end else 0
        return msgspec.structs.replace(self._found, end=self._offset + last)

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
            return None if ";" in gap else self._read_case(self._cases[at])
        if date := read_date(text, at):
            role, moment, end = date
            if getattr(found, role):
                return None
            start, stop = moment.start + self._offset, moment.end + self._offset
            self._note(**{role: msgspec.structs.replace(moment, start=start, end=stop)})
            pages = text.match(_PAGES, end)
            return pages.end() if pages else end
        if (panel := read_panel(text, at)) and not found.panel:
            self._note(panel=self._detail(at, panel[1], spell_panel(panel[0])))
            return panel[1]
        if judge := read_judge(text, at):
            # A further rapporteur comes straight after the first.
            further = found.rapporteurs and not judge[0]
            ended = found.judged or found.published or gap.strip() not in (",", "e")
            return None if further and ended else self._note_judge(*judge)
        if (court := read_court(text, at)) and not found.court and ";" not in gap:
            self._note(court=self._detail(at, court[1], court[0]))
            return court[1]
        state = text.match(states().pattern, at) if gap.strip() in ("/", "-") else None
        if state and not found.state and text.written(*state.span())[0].isupper():
            self._note(state=self._detail(*state.span(), states()[state[0]]))
            return state.end()
        return None

    def _read_case(self, passage: Passage) -> int | None:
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
