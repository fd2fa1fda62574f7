"""Rank all the súmulas, temas and articles of an index by their subject.

TF-IDF over a whole library is too slow to build while someone waits, and its cosines favour any
short line that has one word of a short query. So SQLite's BM25 draws a shortlist over the same
terms, and TF-IDF over that shortlist helps to order it.
"""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lastro.corpus.index import Index
from lastro.law.decisions.catalogues import catalogue_texts
from lastro.law.statutes.articles import key_of, read_statute
from lastro.law.statutes.grounds import statute_texts
from lastro.law.subjects import TfIdfCollection, subject_terms

Kind = Literal["sumula", "tema", "article"]

_SHORTLIST = 50
# In characters. BM25 buries a longer text, such as art. 5º of the CF, so each part counts too.
_LONG = 3000
# Of the cosine against BM25, each as a share of its best. See `benchmarks/look_up.py`.
_COSINE_WEIGHT = 0.5
_SEARCH = f"""
SELECT label, min(rank) AS best FROM texts
WHERE texts MATCH :terms AND (:scope IS NULL OR scope = :scope) AND (:kind IS NULL OR kind = :kind)
GROUP BY label ORDER BY best LIMIT {_SHORTLIST}
"""


class Hit(NamedTuple):
    """A text's label, and the line or paragraph of it that is nearest to the query."""

    label: str
    nearest: str


class SubjectSearch:
    """The terms of every text of an index, in memory. Threads may share one."""

    def __init__(self, index: Index) -> None:
        self._texts: dict[str, list[str]] = {}
        self._lock = threading.Lock()
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._table.close)
        self._table.execute(
            "CREATE VIRTUAL TABLE texts"
            " USING fts5(terms, label UNINDEXED, scope UNINDEXED, kind UNINDEXED)"
        )
        for scope, kind, texts in _collections(index):
            self._texts |= texts
            rows = (
                (terms, label, scope, kind)
                for label, parts in texts.items()
                for terms in _terms_to_index(parts)
            )
            self._table.executemany("INSERT INTO texts VALUES (?, ?, ?, ?)", rows)

    def best(self, query: str, scope: str | None, kind: Kind | None, limit: int) -> list[Hit]:
        """The texts nearest to a query, best first. `scope` is a court, or a statute's key."""
        terms = " OR ".join(f'"{term}"' for term in dict.fromkeys(subject_terms(query)))
        if not terms:
            return []
        with self._lock:
            values = {"terms": terms, "scope": scope, "kind": kind}
            ranks: dict[str, float] = dict(self._table.execute(_SEARCH, values))
        shortlist = TfIdfCollection({label: self._texts[label] for label in ranks})
        cosines = shortlist.cosines(query)
        # SQLite gives the best match the lowest rank, below zero.
        best_rank, best_cosine = min(ranks.values(), default=0), max(cosines.values(), default=1)

        def score(label: str) -> float:
            return ranks[label] / best_rank + _COSINE_WEIGHT * cosines[label] / best_cosine

        def nearest(label: str) -> str:
            whole, *parts = self._texts[label]
            return max(parts, key=lambda part: shortlist.cosine(query, part), default=whole)

        return [
            Hit(label, nearest(label)) for label in sorted(ranks, key=score, reverse=True)[:limit]
        ]


def _terms_to_index(parts: list[str]) -> list[str]:
    """The terms of a whole text, which is the first part, and of a long text's other parts."""
    if len(parts) < 2 or len(parts[0]) <= _LONG:
        return [" ".join(subject_terms(whole)) for whole in parts[:1]]
    each = [" ".join(subject_terms(part)) for part in parts[1:]]
    return [" ".join(each), *each]


def _collections(index: Index) -> Iterator[tuple[str | None, Kind, dict[str, list[str]]]]:
    contents = index.contents()
    for held in contents.catalogues:
        kind: Kind = "tema" if held.series == "Tema" else "sumula"
        yield held.court, kind, catalogue_texts(index, held.series, held.court)
    for statute in filter(None, (read_statute(held.label) for held in contents.statutes)):
        yield key_of(statute), "article", statute_texts(index, key_of(statute))
