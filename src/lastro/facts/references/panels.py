"""Read and compare the panels of a court, and states."""

import re
from functools import cache

from lastro.facts.compare import IDENTICAL, OTHER_FORM, Comparison
from lastro.facts.references.courts import states
from lastro.facts.references.wording import (
    OF,
    SPACE,
    Names,
    ReferenceText,
    compiled,
    loosely,
    squeezed,
    words,
)
from lastro.text.folding import Folded, fold

# Each level with its number, and each kind or plenary with None: {"Turma": 1, "Ordinária": None}.
Panel = dict[str, int | None]

_BETWEEN_LEVELS = rf"{SPACE}(?:[/,-]|{OF})?{SPACE}"
_MOST_LEVELS = 5
_CODES = {"t": "Turma", "s": "Seção"}


class _PanelPatterns:
    def __init__(self) -> None:
        listed = words("attribution")
        self.levels, self.kinds = Names(listed["levels"]), Names(listed["kinds"])
        self.plenaries = Names(listed["plenaries"])
        self.ordinals: dict[str, int] = listed["ordinals"]
        ordinal = loosely(self.ordinals)
        self.level = (
            rf"(?:(?:(?P<figure>\d\d?)\.?\s?(?:[ao°]|st|nd|rd|th)??\.?|(?P<tens>{ordinal})"
            rf"(?:[\s-](?P<units>{ordinal}))?){SPACE}(?P<level>{self.levels.pattern})"
            rf"|(?P<plenary>{self.plenaries.pattern})"
            # The STJ's codes: T3, S1.
            r"|(?P<code>[ts])(?P<coded>[1-6])(?![a-z\d])"
            rf"|(?P<unnumbered>turma|camara)(?=\s{{1,3}}{self.kinds.pattern}))"
        )


@cache
def _patterns() -> _PanelPatterns:
    return _PanelPatterns()


def read_panel(text: ReferenceText, at: int) -> tuple[Panel, int] | None:
    """The panel whose name starts at `at`, and where the name ends."""
    known = _patterns()
    panel: Panel = {}
    end = at
    for _ in range(_MOST_LEVELS):
        found = text.match((_BETWEEN_LEVELS if panel else "") + known.level, end)
        if not found:
            break
        parts = _parts(found)
        if any(panel.get(name, number) != number for name, number in parts.items()):
            break
        panel, end = panel | parts, found.end()
        while kind := text.match(rf"\s{{1,8}}({known.kinds.pattern})", end):
            panel[known.kinds[kind[1]]], end = None, kind.end()
    return (panel, end) if panel else None


def _parts(found: re.Match[str]) -> Panel:
    known = _patterns()
    if found["plenary"]:
        return {known.plenaries[found["plenary"]]: None}
    if found["code"]:
        return {_CODES[found["code"]]: int(found["coded"])}
    if found["unnumbered"]:
        return {known.levels[found["unnumbered"]]: None}
    spelled = (known.ordinals[word] for word in found.group("tens", "units") if word)
    parts: Panel = {known.levels[found["level"]]: int(found["figure"] or sum(spelled))}
    kind = words("attribution")["abbreviated_kinds"].get(found["level"])
    return parts | {kind: None} if kind else parts


def spell_panel(panel: Panel) -> str:
    """The canonical spelling of a panel: "1ª Turma, 2ª Seção"."""
    listed = words("attribution")
    kinds = [name for name in listed["kinds"] if name in panel]
    levels = [
        f"{panel[name]}{'ª' if name.endswith(('a', 'ão')) else 'º'} {name}" if panel[name] else name
        for name in (*listed["levels"], *listed["plenaries"])
        if name in panel
    ]
    return ", ".join([" ".join([levels[0], *kinds]), *levels[1:]])


def parse_panel(name: str) -> Panel | None:
    """The first panel named in a text, if any."""
    text = ReferenceText(Folded(name), foreign=False)
    first = compiled(rf"(?<![a-z0-9]){_patterns().level}").search(text.text)
    read = read_panel(text, first.start()) if first else None
    return read[0] if read else None


def compare_panels(claimed: str, evidence: str) -> Comparison:
    """How far two panels' names agree.

    A claim may leave out levels, as in "1ª Seção" for one of its turmas, but not add them.
    """
    if claimed == evidence:
        return IDENTICAL
    mine, theirs = parse_panel(claimed), parse_panel(evidence)
    if mine is None or theirs is None:
        same = squeezed(fold(claimed)) == squeezed(fold(evidence))
        return OTHER_FORM if same else Comparison("different", "kind")
    if mine == theirs:
        return OTHER_FORM
    if mine.items() <= theirs.items():
        return Comparison("compatible", "less_specific")
    if theirs.items() <= mine.items():
        if any(mine[name] for name in mine.keys() - theirs.keys()):
            return Comparison("different", "precision")
        return Comparison("compatible", "detail_unstated")
    # "1ª Turma Ordinária" against "1ª Turma da 4ª Câmara": each says what the other leaves out.
    kinds = words("attribution")["kinds"]
    plain = {name: number for name, number in mine.items() if name not in kinds}
    if kinds.keys().isdisjoint(theirs) and plain.items() <= theirs.items():
        return Comparison("compatible", "detail_unstated")
    return Comparison("different", "value")


def parse_state(name: str) -> str | None:
    """The code of a state written as "PR", "Paraná", "Estado do Paraná" or "Paraná (PR)"."""
    state = states().pattern
    found = compiled(
        rf"\W{{0,4}}(?:(?:estado|state)\s{OF}\s)?({state})(?:\W{{1,4}}({state}))?\W{{0,4}}"
    ).fullmatch(fold(name).strip())
    codes = {states()[written] for written in found.groups() if written} if found else set()
    return codes.pop() if len(codes) == 1 else None


def compare_states(claimed: str, evidence: str) -> Comparison:
    """How far two states agree, each written as a code or a name."""
    if claimed == evidence:
        return IDENTICAL
    mine, theirs = parse_state(claimed), parse_state(evidence)
    if mine is None or theirs is None:
        return Comparison("different", "kind")
    return OTHER_FORM if mine == theirs else Comparison("different", "value")
