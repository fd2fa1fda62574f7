"""Which appeal a clause names, and whose it is."""

import re
from functools import cache
from typing import NamedTuple

from lastro.facts.parties import read_mention
from lastro.facts.rulings import ruling_words, whole_phrases
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue
from lastro.text.listed import grouped
from lastro.text.patterns import as_listed

# A voluntary appeal is the taxpayer's, and one ex officio stands for the treasury.
_IMPLIED_PARTIES = {"voluntary": "taxpayer", "ex_officio": "treasury"}
_OPPONENTS = ({"taxpayer", "treasury"}, {"claimant", "defendant"})
ADMITTED = frozenset({"admitted", "partly_admitted"})
# The results by which an appellant gets nothing.
LOST = frozenset({"denied", "not_admitted", "barred", "dismissed"})
# Capitalised words, and the small ones between them.
_NAME = re.compile(
    r"[A-ZÀ-Ý][\w.&/'-]*(?: (?:(?:d[aeo]s?|e|&|-) )?(?!N[ÃA]O\b)[A-ZÀ-Ý][\w.&/'-]*)*"
)


class Appeal(NamedTuple):
    """An appeal's kinds and who brought it.

    An empty part is not said. A party is a name from the table, or else the word as written.
    """

    remedy: frozenset[str] = frozenset()
    party: str | None = None

    def of(self, party: str | None) -> "Appeal":
        """Another party's appeal of the same kind."""
        return Appeal(self.remedy.difference(_IMPLIED_PARTIES), party)

    def may_be(self, other: "Appeal") -> bool:
        """Whether nothing that is said of the two appeals tells them apart."""
        return self._is_of_a_kind(other) and {self.party, other.party} not in _OPPONENTS

    def is_surely(self, said: "Appeal") -> bool:
        """Whether it has all that is said of an appeal."""
        return said.remedy <= self.remedy and said.party in (None, self.party)

    def opposes(self, other: "Appeal") -> bool:
        """Whether it is the other side's appeal at the same stage."""
        both_implied = all(a.remedy & _IMPLIED_PARTIES.keys() for a in (self, other))
        same_stage = both_implied or self._is_of_a_kind(other)
        return same_stage and {self.party, other.party} in _OPPONENTS

    def _is_of_a_kind(self, other: "Appeal") -> bool:
        return self.remedy <= other.remedy or other.remedy <= self.remedy


@cache
def _remedies() -> re.Pattern[str]:
    return whole_phrases(phrase for listed in grouped("remedies").values() for phrase in listed)


def read_appeal(clause: str) -> Appeal | None:
    """The first appeal named: "agravo interno no recurso especial" is an agravo interno."""
    clause = cue("NOT_AN_APPEAL").sub("", cue("AGAINST").split(clause)[0])
    named, noun = _remedies().search(clause), cue("APPEAL").search(clause)
    parties = [
        name
        for name, pattern in ruling_words().details["parties"].items()
        if pattern.search(cue(r"(?<!da )re").sub("", clause))  # RE is a class of appeal
    ]
    if not (named or noun or parties):
        return None
    phrase = as_listed(named[0]) if named else None
    remedy = frozenset(kind for kind, listed in grouped("remedies").items() if phrase in listed)
    implied = next((p for kind, p in _IMPLIED_PARTIES.items() if kind in remedy), None)
    party = parties[0] if len(parties) == 1 else implied
    if party is None and (last := named or noun):
        owner = cue(r" OWNER(?P<name>[a-z]+)").match(clause, last.end())
        party = owner["name"] if owner else None
    return Appeal(remedy, party)


def owner_named(words: str) -> str:
    """The name in "recurso interposto por Balsas do Sul Ltda.", as written, if any."""
    folded = Folded(words)
    text = cue("AGAINST").split(folded.text)[0]
    named = _remedies().search(text) or cue("APPEAL").search(text)
    owner = named and cue(" BROUGHT_BY").match(text, named.end())
    if not owner:
        return ""
    ruling = ruling_words().ruling.search(text, owner.end())
    end = ruling.start() if ruling else len(text)
    found = _NAME.match(" ".join(words[slice(*folded.span(owner.end(), end))].split()))
    return found[0] if found and read_mention(found[0]).others else ""


def only_names_an_appeal(clause: str) -> bool:
    """Whether a clause opens with an appeal or a party: "Quanto ao recurso de ofício"."""
    lead = cue(r"\s*AS_TO").match(clause)
    at = lead.end() if lead else 0
    names = (cue("APPEAL"), _remedies(), *ruling_words().details["parties"].values())
    # "De ofício" starts with a word that may also lead.
    return any(p.match(clause, at) for p in names) or bool(_remedies().fullmatch(clause.strip()))
