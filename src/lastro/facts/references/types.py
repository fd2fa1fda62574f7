"""The references that Lastro reads. Each one's `value` is its canonical spelling."""

from typing import Literal, NamedTuple

import msgspec

from lastro.facts.types import Fact

Scheme = Literal[
    "class",  # a court's own series for a class: REsp 1.221.170
    "cnj",
    "carf_process",
    "carf_acordao",
    "carf_resolucao",
    "stj_registro",
    "tcu_process",
    "tcu_acordao",
    "acordao",  # any other numbered acórdão
    "other",  # a process number in none of these schemes
]
# Numbers of a whole proceeding, which may have several decisions; the best to cite it by first.
PROCEEDINGS: tuple[Scheme, ...] = ("cnj", "carf_process", "tcu_process", "other", "stj_registro")


class Reference(Fact, frozen=True, gc=False):
    """A case, a súmula, a tema or a provision."""


class Case(Reference, frozen=True, gc=False):
    """A proceeding or a numbered decision."""

    scheme: Scheme = "class"
    # The same for every spelling of the base proceeding, whatever its chain and state.
    key: str = ""
    number: str = ""
    base_class: str | None = None
    # The appeals within the proceeding, newest first: ("EDcl", "AgInt").
    chain: tuple[str, ...] = ()
    state: str | None = None
    court: str | None = None
    # The TCU body that issued an acórdão.
    body: str | None = None
    # None when the number has no check digits, or they cannot tell that it is wrong.
    check_fails: bool | None = None


class CourtStatement(Reference, frozen=True, gc=False):
    """A numbered statement of a court's case law."""

    # The series and the number, without the court.
    key: str = ""
    series: str = ""
    number: int = 0
    court: str | None = None
    # The IV of "Súmula 331, IV".
    item: str | None = None


class Sumula(CourtStatement, frozen=True, gc=False):
    """Its series is Súmula, Súmula Vinculante, Enunciado Administrativo or OJ."""


class Tema(CourtStatement, frozen=True, gc=False):
    """A tema of the STJ's repetitive appeals or of the STF's general repercussion."""


class Statute(msgspec.Struct, frozen=True, gc=False):
    """A law, decree or rule. A part that the text leaves open is None."""

    # The canonical spelling: "CTN", "Lei 10.833/2003".
    label: str
    act: str | None = None
    number: str | None = None
    year: int | None = None
    # Who issued it: "RFB", or "estadual" for a state's law.
    issuer: str | None = None
    # The name that all its editions share: "CPC".
    name: str | None = None
    urn: str | None = None


class Path(NamedTuple):
    """A place inside an article. `paragraph` is a number, "único" or "caput"."""

    paragraph: str | None = None
    inciso: str | None = None
    alinea: str | None = None
    item: str | None = None


class Provision(Reference, frozen=True, gc=False):
    """An article or a part of one, a whole statute, or both."""

    statute: Statute | None = None
    article: str | None = None
    path: Path = Path()
    # None unless the statute is federal and its year or edition is known.
    urn: str | None = None
    # The "Art. 5º" that opens the article's own text: it backs a claim, but cites nothing.
    heading: bool = False

    def to_dict(self) -> dict[str, object]:
        """The fact as `lastro facts` writes it, with its URN."""
        return {**super().to_dict(), "urn": self.urn}


class ReferenceSpan(NamedTuple):
    """A stretch of the folded text that holds references and no other fact."""

    start: int
    end: int
    references: list[Reference]
