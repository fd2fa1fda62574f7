"""Read a sentence's rulings, each tied to its appeal and to the vote that carried it."""

from collections.abc import Iterator
from typing import NamedTuple

from lastro.facts.appeals import Appeal, only_names_an_appeal, read_appeal
from lastro.facts.rulings import ADMISSION, RulingClause, clauses, ruling_words, rulings_in
from lastro.text.legal_cues import cue
from lastro.text.listed import without_fillers

_ADMISSIONS = {"granted": "admitted", "denied": "not_admitted", "partly": "partly_admitted"}
_RESULTS = ("granted", "denied", "partly", "barred", "moot", "inquiry", "stayed", "dismissed")


class AppealOutcome(NamedTuple):
    """How one appeal ended and by what vote, with its span in the folded sentence."""

    start: int
    end: int
    appeal: Appeal
    # One of `_RESULTS` or of `_ADMISSIONS`.
    result: str
    votes: frozenset[str] = frozenset()
    # Whether it is said of one issue only.
    limited: bool = False


def votes_in(folded: str) -> frozenset[str]:
    """The kinds of vote that a folded text names, such as "unanimous" and "majority"."""
    said = " ".join(found[0] for found in cue("VOTES_BY").finditer(folded))
    return frozenset(n for n, vote in ruling_words().details["votes"].items() if vote.search(said))


def read_outcomes(sentence: str, appeal: Appeal | None = None) -> list[AppealOutcome]:
    """The outcomes that a sentence gives, in order.

    Offsets are in the folded `sentence`. `appeal` is the one that the sentence before was on.
    """
    reader = _OutcomeReader(appeal)
    for clause in _this_courts_clauses(sentence):
        reader.read(clause, sentence[clause.start : clause.end])
    return reader.finish()


def _this_courts_clauses(sentence: str) -> Iterator[RulingClause]:
    """The clauses, less "que negou provimento": what a minority or a lower court did."""
    outvoted = is_skipping = False
    for clause in clauses(sentence):
        votes = cue("VOTES_BY").search(clause.text)
        if votes or (clause.after == "stop" and sentence[clause.start - 1] == ";"):
            outvoted = is_skipping = False
        elif clause.after == "mark" and not outvoted:
            is_skipping = False
        outvoted = outvoted or cue("OUTVOTED").search(clause.text) is not None
        if is_skipping:
            continue
        if relative := cue("RELATIVE").search(clause.text):
            is_skipping = True
            end = relative.start()
            yield clause._replace(end=clause.start + end, text=clause.text[:end])
        elif clause.text.strip():
            yield clause


class _OutcomeReader:
    def __init__(self, appeal: Appeal | None) -> None:
        self.found: list[AppealOutcome] = []
        self.appeal = appeal
        # Clauses that name an appeal and wait for its ruling, and rulings that wait for an appeal.
        self.waiting: list[tuple[RulingClause, Appeal]] = []
        self.nameless: list[int] = []
        self.votes: frozenset[str] = frozenset()
        self.limited = self.in_effects = self.ruled_last = False
        # Whether the waiting clauses are joined to the last ruling, and so may share it.
        self.shares = False
        self.votes_used = True

    def read(self, clause: RulingClause, written: str) -> None:
        decided = any(outcome.result in _RESULTS for outcome in self.found)
        self.in_effects = self.in_effects or (decided and clause.after == "purpose")
        if votes := votes_in(clause.text):
            self.votes, self.votes_used = votes, False
        self.limited = self.limited or cue("LIMITS").search(written) is not None
        named = read_appeal(clause.text)
        result = _result(clause.text, named)
        if result and (named or not self.in_effects):
            self._rule(clause, named, result)
        elif named and only_names_an_appeal(clause.text):
            if not named.remedy and not cue("APPEAL").search(clause.text):
                # "Recurso especial da Fazenda provido; do contribuinte, não conhecido".
                before = self.waiting[-1][1] if self.waiting else self.appeal or named
                named = before.of(named.party)
            if self.waiting and clause.after != "joint":
                self._share_the_last_ruling()
            if not self.waiting:
                self.shares = self.ruled_last and clause.after == "joint"
            self.waiting.append((clause, named))
        self.ruled_last = result is not None

    def _rule(self, clause: RulingClause, named: Appeal | None, result: str) -> None:
        # In "recursos de ofício e voluntário negados", one ruling is on both.
        if named and not (self.waiting and clause.after == "joint" and not self.shares):
            self._share_the_last_ruling()
        appeals = [(waited.start, appeal) for waited, appeal in self.waiting]
        if named and appeals and not named.remedy:
            named = appeals[-1][1].of(named.party)
        if named or not appeals:
            appeals.append((clause.start, named or self.appeal or Appeal()))
        if named:
            for index in self.nameless:  # "conhecer e dar provimento ao recurso"
                self.found[index] = self.found[index]._replace(appeal=named)
            self.nameless = []
        elif not self.waiting and self.appeal is None:
            self.nameless.append(len(self.found))
        self.found += (
            AppealOutcome(start, clause.end, appeal, result, self.votes, self.limited)
            for start, appeal in appeals
        )
        self.appeal = appeals[-1][1] if named or self.waiting else self.appeal
        self.waiting, self.limited, self.votes_used = [], False, True

    def _share_the_last_ruling(self) -> None:
        """Apply the last ruling to the appeals joined to it: "…ao de ofício e ao voluntário"."""
        if self.waiting and self.shares:
            last = self.found[-1]
            self.found += (last._replace(end=c.end, appeal=appeal) for c, appeal in self.waiting)
        self.waiting = []

    def finish(self) -> list[AppealOutcome]:
        self._share_the_last_ruling()
        if self.found and self.limited and not self.in_effects:
            self.found[-1] = self.found[-1]._replace(limited=True)
        if self.votes_used:
            return self.found
        # A vote told last is that of the rulings with none, or a second vote on the last one.
        return [
            o._replace(votes=o.votes | self.votes) if not o.votes or o is self.found[-1] else o
            for o in self.found
        ]


def _result(clause: str, named: Appeal | None) -> str | None:
    rulings = list(rulings_in(clause))
    if len(rulings) > 1 and rulings[0].matter == ADMISSION:
        rulings = rulings[1:]
    if len(rulings) != 1:
        return None
    matter, result = rulings[0]
    if result in ("inquiry", "stayed"):
        return result if cue("OF_THE_JUDGMENT").search(clause) else None
    # "Acolher a decadência" and "rejeitado o pedido do contribuinte" rule on no appeal.
    of_an_appeal = named and (named.remedy or cue("APPEAL").search(clause))
    known = ruling_words()
    alone = not known.ruling.sub("", without_fillers(known.partly.sub("", clause))).strip()
    if not (of_an_appeal or alone or cue("OF_AN_APPEAL").search(clause)):
        return None
    if matter == ADMISSION:
        return _ADMISSIONS[result]
    return result if result in _RESULTS and (matter in ("appeal", "end") or alone) else None
