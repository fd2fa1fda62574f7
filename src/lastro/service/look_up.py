"""Find a súmula, a tema or an article in an index, by its number or by its subject."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from lastro._errors import InputError
from lastro.answers.rows import Claim, Settings
from lastro.checks.grounds import Grounds
from lastro.corpus.index import Index
from lastro.documents.document import Document
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Case, CourtStatement, Path, Provision, Statute
from lastro.languages import message
from lastro.law.briefs.cues import COURTS, has_cue
from lastro.law.decisions.grounds import case_law_grounds
from lastro.law.decisions.precedents import resolve
from lastro.law.decisions.records import citable
from lastro.law.statutes.articles import Article, key_of, read_provision, read_statute
from lastro.law.statutes.grounds import provision_grounds
from lastro.law.statutes.parts import find_part
from lastro.law.subjects import subject_terms, without_references
from lastro.results.messages import finding_of
from lastro.service.look_up_entries import (
    LONGEST_BY_SUBJECT,
    Entry,
    article_entry,
    record_entry,
    shortened,
)
from lastro.service.look_up_subjects import Hit, Kind, SubjectSearch

# Beside a number, fewer words than these are no subject: "texto da Súmula 7".
_FEWEST_TERMS = 3
# The publisher's note on a new wording, which may stand just after the one that it replaced.
_AMENDED = "(Redação dada"


class Found(TypedDict):
    """The texts, best first. `notes` say what was not found, and how far to trust what was."""

    entries: list[Entry]
    notes: list[str]


class _Scope(NamedTuple):
    court: str | None = None
    statute: Statute | None = None

    @property
    def key(self) -> str | None:
        return key_of(self.statute) if self.statute else self.court


class LookUp:
    """Finds the texts of an index by number or by subject.

    It is for one state of the index, and threads may share it.
    """

    def __init__(self, index: Index, lang: str) -> None:
        self._index, self._lang, self._contents = index, lang, index.contents()
        self._search: SubjectSearch | None = None
        self._lock = threading.Lock()

    def find(
        self, query: str, within: str | None = None, kind: Kind | None = None, limit: int = 5
    ) -> Found:
        """What a query cites by number, and then what is on the subject of its other words.

        `within` names a court or a statute. Raises InputError if the index lacks it, or if the
        query has neither a number nor a subject.
        """
        scope = self._scope(within) if within and within.strip() else _Scope()
        facts = Document(query, language="pt").facts
        cited = [
            fact
            for fact in facts
            if isinstance(fact, Case | CourtStatement)
            or (isinstance(fact, Provision) and fact.article)
        ]
        subject = without_references(query) if cited else query
        if not (cited or subject_terms(subject)):
            raise InputError("mcp.no_query")
        found = Found(entries=[], notes=[])
        for reference in cited:
            if isinstance(reference, Provision):
                self._add_provision(reference, scope, found)
            else:
                self._add_precedent(reference, scope, found)
        entries = {entry["reference"]: entry for entry in found["entries"]}
        if len(entries) > limit:
            found["notes"].insert(0, self._say("more", count=len(entries) - limit))
        elif not cited or len(set(subject_terms(subject))) >= _FEWEST_TERMS:
            hits = self._subjects().best(subject, scope.key, kind, limit)
            for entry in (entry for hit in hits for entry in self._entries_of(hit)):
                entries.setdefault(entry["reference"], entry)
            found["notes"].insert(0, self._say("by_subject" if hits else "nothing"))
        listed = list(entries.values())[:limit]
        if any(_AMENDED in entry["text"] for entry in listed):
            found["notes"].append(self._say("amended"))
        return Found(entries=listed, notes=list(dict.fromkeys(found["notes"])))

    def age(self) -> list[str]:
        """A note of when the oldest part of the index was added, if that is known."""
        held = self._contents
        parts = (held.decisions, held.catalogues, held.statutes)
        day = min((item.indexed for part in parts for item in part if item.indexed), default=None)
        return [self._say("indexed", day=day)] if day else []

    def _scope(self, name: str) -> _Scope:
        parts = (self._contents.catalogues, self._contents.decisions)
        courts = sorted({item.court for part in parts for item in part if item.court})
        if statute := read_statute(name.strip()):
            if self._index.articles(key_of(statute)):
                return _Scope(statute=statute)
        else:
            named = (name.strip().upper(), *(code for code in COURTS if has_cue(code, name)))
            if court := next((code for code in named if code in courts), None):
                return _Scope(court=court)
        count = len(self._contents.statutes)
        raise InputError("mcp.not_held", name=name, courts=", ".join(courts) or "–", count=count)

    def _add_precedent(self, reference: Case | CourtStatement, scope: _Scope, found: Found) -> None:
        name = reference.value
        if isinstance(reference, CourtStatement) and not reference.court and scope.court:
            name = f"{reference.series} {reference.number}/{scope.court}"
        resolution = resolve(self._index, name)
        records = [*resolution.matches]
        if isinstance(reference, Case):
            temas = dict.fromkeys(tema.label for tema in self._index.led_by(reference.key))
            records += (
                versions for label in temas for versions in resolve(self._index, label).matches
            )
        found["entries"] += (record_entry(versions, "number", self._lang) for versions in records)
        if not records:
            grounds = case_law_grounds(self._index, name, Claim(""), Settings(lang=self._lang))
            found["notes"] += self._findings(grounds)

    def _add_provision(self, provision: Provision, scope: _Scope, found: Found) -> None:
        statute, path = provision.statute or scope.statute, provision.path
        article = self._article(statute, provision.article)
        has_the_part = article is not None and find_part(article.text, path).status == "found"
        if article:
            shown = path._replace(item=None) if has_the_part else Path()
            found["entries"].append(article_entry(article, shown, "number", self._lang))
        if not has_the_part:
            name = spell_provision(statute, provision.article, path)
            found["notes"] += self._findings(provision_grounds(self._index, name, Claim("")))

    def _entries_of(self, hit: Hit) -> Iterator[Entry]:
        if citable(hit.label):
            for versions in resolve(self._index, hit.label).matches:
                if versions[0].label == hit.label:
                    yield record_entry(versions, "subject", self._lang)
        elif (cited := read_provision(hit.label)) and (
            article := self._article(cited.statute, cited.article)
        ):
            entry = article_entry(article, Path(), "subject", self._lang)
            if entry.get("truncated"):
                entry["nearest_part"] = shortened(" ".join(hit.nearest.split()), LONGEST_BY_SUBJECT)
            yield entry

    def _article(self, statute: Statute | None, number: str | None) -> Article | None:
        articles: Sequence[Article] = self._index.articles(key_of(statute)) if statute else ()
        return next((article for article in articles if article.number == number), None)

    def _subjects(self) -> SubjectSearch:
        with self._lock:
            self._search = self._search or SubjectSearch(self._index)
            return self._search

    def _findings(self, grounds: Grounds) -> list[str]:
        """Why a reference was not found, in the words that a check would use."""
        return [
            finding_of(account, self._lang).message for account in grounds.accounts if account.kind
        ]

    def _say(self, key: str, **values: object) -> str:
        return message(self._lang, f"mcp.{key}", **values)
