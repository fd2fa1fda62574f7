"""Read the names of courts and states."""

from functools import cache

from lastro.facts.references.wording import (
    OF,
    SPACE,
    WORD_START,
    Names,
    ReferenceText,
    loosely,
    words,
)


@cache
def states() -> Names:
    """The states' codes, by their names."""
    return Names({code: [name] for code, name in words("courts")["states"].items()})


class _Courts:
    def __init__(self) -> None:
        listed = words("courts")
        self.names = Names(listed["courts"])
        self.by_state = Names(listed["by_state"])
        self.by_region = Names(listed["by_region"])
        self.honorifics = rf"(?:{loosely(listed['honorifics'])}{SPACE}){{0,2}}"
        acronyms = "|".join(map(str.lower, [*listed["by_state"], *listed["by_region"]]))
        self.pattern = (
            rf"(?:(?P<court>{self.names.pattern})"
            # TJSP, TJ-SP, Tribunal de Justiça do Estado de São Paulo
            rf"|(?P<local>{self.by_state.pattern}|{acronyms})[\s/-]{{0,3}}"
            rf"(?:{OF}{SPACE}(?:estado{SPACE}{OF}{SPACE})?)?(?P<seat>{states().pattern})"
            # TRF4, TRF-4, TRF da 4ª Região
            rf"|(?P<regional>{self.by_region.pattern})[\s/-]{{0,3}}(?:da{SPACE})?"
            rf"(?P<region>\d\d?)(?!\d|[.-]\d)(?:\.?[ao°](?![a-z]))?(?:\.?{SPACE}regiao)?)"
        )


@cache
def _courts() -> _Courts:
    return _Courts()


def read_court(text: ReferenceText, at: int) -> tuple[str, int] | None:
    """The court whose name starts at `at`, and where the name ends."""
    courts = _courts()
    found = text.match(courts.honorifics + courts.pattern, at)
    if not found:
        return None
    if found["court"]:
        return courts.names[found["court"]], found.end()
    if found["regional"]:
        return f"{courts.by_region[found['regional']]}{int(found['region'])}", found.end()
    prefix = courts.by_state.get(found["local"])
    return (_seated(prefix, states()[found["seat"]]), found.end()) if prefix else None


def court_after(text: ReferenceText, at: int) -> tuple[str, int] | None:
    """The court in "…/STJ", "… do STJ", "…, ambas do STJ" or "… (STJ)"."""
    link = text.match(
        rf"{SPACE}(?P<mark>[/,(-]?){SPACE}(?:amb[ao]s{SPACE}|tod[ao]s{SPACE})?"
        rf"(?P<of>(?:{OF}|dest[ae]|dess[ae]){SPACE})?",
        at,
    )
    assert link
    court = read_court(text, link.end())
    if not court or link["of"] or link["mark"] not in ("(", ","):
        return court
    if link["mark"] == "(":
        return (court[0], court[1] + 1) if text.text.startswith(")", court[1]) else None
    # In "Súmula 7, STF, Súmula 279" the court opens the next citation.
    return None if text.match(r"[,:]\s?sumula", court[1]) else court


def court_before(text: ReferenceText, at: int) -> str | None:
    """The court in "STJ, …", "STJ - …" or "the STJ's …"."""
    found = text.before(rf"{WORD_START}(?<!/)(\w{{2,5}}(?:[/-]\w\w?)?)(?:'s|\s?[,:-])?\s?", at, 14)
    # After "do" it closes the citation before this one.
    if not found or text.before(r"\bd[oa]\s+", found.start(), 6):
        return None
    court = read_court(text, found.start())
    return court[0] if court and court[1] == found.end(1) else None


def court_of_cnj_number(branch: str, region: int) -> str | None:
    """The court that a CNJ number's branch and region stand for, if any does."""
    listed = words("courts")
    prefix: str = listed["branches"].get(branch, "")
    if prefix in listed["superior"] and region == 0:
        return str(listed["superior"][prefix])
    if prefix in listed["by_region"]:
        return f"{prefix}{region}"
    if prefix in listed["by_state"]:
        codes = list(listed["states"])
        return _seated(prefix, codes[region - 1]) if 0 < region <= len(codes) else None
    return prefix or None


def local_branch(court: str) -> str | None:
    """The TJ of TJSP and the TRF of TRF4; None for a court that serves the whole country."""
    listed = words("courts")
    return next(
        (p for p in (*listed["by_state"], *listed["by_region"]) if court.startswith(p)), None
    )


def _seated(prefix: str, state: str) -> str:
    return _courts().names.get(f"{prefix}{state}".lower()) or f"{prefix}{state}"
