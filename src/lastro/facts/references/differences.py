"""How a claimed reference differs from one in the evidence."""

from collections.abc import Iterator
from typing import Literal

from lastro.facts.references.types import Case, CourtStatement, Path, Provision, Reference, Statute
from lastro.facts.references.wording import words

Difference = Literal[
    # The claim says less, or adds what the evidence leaves understood.
    "less_specific", "detail_unstated",
    # They are different references.
    "kind", "value", "precision", "class", "chain", "state", "court", "statute", "subdivision",
]  # fmt: skip
HARMLESS = ("less_specific", "detail_unstated")
_Found = Iterator[Difference | None]


def difference(claimed: Reference, evidence: Reference) -> Difference | None:
    """The gravest difference, or None between two spellings of one reference."""
    if isinstance(claimed, Case) and isinstance(evidence, Case):
        found = _of_cases(claimed, evidence)
    elif isinstance(claimed, Provision) and isinstance(evidence, Provision):
        found = _of_provisions(claimed, evidence)
    elif isinstance(claimed, CourtStatement) and isinstance(evidence, CourtStatement):
        found = _of_statements(claimed, evidence)
    else:
        return "kind"
    # Adding precision is a fault only of a reference that is otherwise the same.
    order = {"precision": 1, "detail_unstated": 2, "less_specific": 3}
    return min((d for d in found if d), key=lambda d: order.get(d, 0), default=None)


def could_be_confused(one: Reference, other: Reference) -> bool:
    """Whether one could be a misstatement of the other.

    A process number is none of an REsp's, nor a statute of a bare article.
    """
    if isinstance(one, Case) and isinstance(other, Case):
        return one.scheme == other.scheme
    if isinstance(one, Provision) and isinstance(other, Provision):
        return bool((one.article and other.article) or (one.statute and other.statute))
    return one.kind == other.kind


def _optional(claimed: object, evidence: object, conflict: Difference) -> Difference | None:
    """A part that either side may leave out."""
    if claimed == evidence:
        return None
    if claimed is None:
        return "less_specific"
    return "detail_unstated" if evidence is None else conflict


def _narrowing(claimed: object, evidence: object, conflict: Difference) -> Difference | None:
    """A part that only the claim may leave out."""
    found = _optional(claimed, evidence, conflict)
    return "precision" if found == "detail_unstated" else found


def _of_cases(claimed: Case, evidence: Case) -> _Found:
    if claimed.key != evidence.key:
        same_number = claimed.number == evidence.number
        yield "class" if same_number else "value" if claimed.scheme == evidence.scheme else "kind"
        return
    series = words("cases")["same_series"]
    mine, theirs = (series.get(c.base_class, c.base_class) for c in (claimed, evidence))
    yield _optional(mine, theirs, "class")
    if len(claimed.chain) == len(evidence.chain):
        yield from map(_of_links, claimed.chain, evidence.chain)
    else:
        yield _narrowing(claimed.chain or None, evidence.chain or None, "chain")
    yield _optional(claimed.state, evidence.state, "state")
    yield _optional(claimed.body, evidence.body, "court")
    # A CNJ number is unique in the country, and goes with the case from court to court.
    if claimed.scheme != "cnj":
        yield _optional(claimed.court, evidence.court, "court")


def _of_links(claimed: str, evidence: str) -> Difference | None:
    """A plain "agravo" is either of its kinds."""
    if {claimed, evidence} in ({"Ag", "AgInt"}, {"Ag", "AgRg"}):
        return "less_specific" if claimed == "Ag" else "detail_unstated"
    return None if claimed == evidence else "chain"


def _of_statements(claimed: CourtStatement, evidence: CourtStatement) -> _Found:
    if claimed.kind != evidence.kind:
        yield "kind"
    elif claimed.key != evidence.key:
        yield "class" if claimed.number == evidence.number else "value"
    yield _optional(claimed.court, evidence.court, "court")
    yield _narrowing(claimed.item, evidence.item, "subdivision")


def _of_provisions(claimed: Provision, evidence: Provision) -> _Found:
    if not could_be_confused(claimed, evidence):
        yield "kind"
    yield _narrowing(claimed.article, evidence.article, "value")
    if claimed.statute and evidence.statute:
        yield from _of_statutes(claimed.statute, evidence.statute)
    else:
        yield _optional(claimed.statute, evidence.statute, "statute")
    yield _of_paths(claimed.path, evidence.path)


def _of_statutes(claimed: Statute, evidence: Statute) -> _Found:
    same_name = claimed.name is not None and claimed.name == evidence.name
    same_number = (claimed.act, _serial(claimed)) == (evidence.act, _serial(evidence))
    if _may_be_its_name(claimed, evidence) or _may_be_its_name(evidence, claimed):
        yield "detail_unstated"
    elif not same_name and not (claimed.number and same_number):
        yield "statute"
    yield _optional(claimed.year, evidence.year, "statute")
    yield _optional(claimed.issuer, evidence.issuer, "statute")
    yield _optional(_reissue(claimed), _reissue(evidence), "statute")


def _may_be_its_name(named: Statute, numbered: Statute) -> bool:
    """A name that we do not know contradicts no number that has none."""
    is_unknown = bool(named.name) and named.name not in words("statutes")["named"]
    return is_unknown and not named.number and bool(numbered.number) and not numbered.name


def _serial(statute: Statute) -> str:
    return (statute.number or "").partition("-")[0]


def _reissue(statute: Statute) -> str | None:
    return (statute.number or "").partition("-")[2] or None


def _steps(path: Path) -> list[tuple[int, str]]:
    """The way down from the article. An inciso with no paragraph is the caput's."""
    steps = [(level, part) for level, part in enumerate(path) if part]
    return [(0, "caput"), *steps] if steps and not path.paragraph else steps


def _of_paths(claimed: Path, evidence: Path) -> Difference | None:
    mine, theirs = _steps(claimed), _steps(evidence)
    if mine == theirs:
        return None
    if mine == theirs[: len(mine)]:
        return "less_specific"
    if mine == [(0, "caput")] and not theirs:
        return "detail_unstated"  # to cite an article is most often to cite its caput
    return "precision" if theirs == mine[: len(theirs)] else "subdivision"
