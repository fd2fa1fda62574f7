"""Is a cited text about what a sentence says? It is ranked against the rest of its collection."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from lastro.answers.rows import Claim
from lastro.answers.talk import pointers_in
from lastro.documents.document import Document
from lastro.facts.references.types import Reference
from lastro.facts.types import Fact
from lastro.languages import table
from lastro.law.briefs.cues import COURTS, brief_cue
from lastro.reading.concordance import sentences_with
from lastro.results.accounts import Accounts
from lastro.results.types import Span
from lastro.text.folding import Folded
from lastro.text.terms import terms

_MOST_SUGGESTIONS = 3
# With fewer texts, a rank says nothing, and it takes so many shared words to be on the subject.
_FEWEST_TEXTS, _FEWEST_SHARED = 30, 2
# A sentence with fewer content words has no subject to accuse.
_FEWEST_TERMS = 6
# These are enough, if another text has this cosine with them.
_FEW_TERMS, _FITS_WELL = 4, 0.3
# The cosine from which a text is worth suggesting.
_LIKELY = 0.2
# With a lower cosine a text is never on the subject, and with a higher one never unrelated.
_LEAST_COSINE = 0.12
# The share of a sentence's words that a decision on its subject has, and one on another subject.
_SHARE_ON_THE_SUBJECT, _SHARE_IF_UNRELATED = 0.5, 0.2
# In characters: how much of a decision shows its subject.
_OPENING = 120


class SubjectThresholds(NamedTuple):
    """A cited text's cosine, as a share of the best text's. See `benchmarks/citations.py`."""

    on_the_subject: float
    unrelated: float
    # The cosine that the best text needs for that: statutes lack the names that doctrine uses.
    best: float
    # With more references in a sentence, this one may be cited for only a part of it.
    most_references: float


OF_A_PRECEDENT = SubjectThresholds(0.6, unrelated=0.2, best=0, most_references=math.inf)
OF_AN_ARTICLE = SubjectThresholds(0.4, unrelated=0.1, best=0.45, most_references=1)


class TfIdfCollection:
    """Texts under their labels, for TF-IDF. Of a text's parts, the best counts."""

    def __init__(self, texts: Mapping[str, Iterable[str]]) -> None:
        parts = [
            (label, Counter(subject_terms(part)))
            for label, its_parts in texts.items()
            for part in its_parts
        ]
        frequencies = Counter(term for _, counts in parts for term in counts)
        self.size = len(texts)
        self._labels = [label for label, _ in parts]
        self._weights = {term: math.log(1 + len(parts) / n) for term, n in frequencies.items()}
        self._postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, (_, counts) in enumerate(parts):
            for term, weight in self._vector(counts).items():
                self._postings[term].append((at, weight))

    def cosines(self, text: str) -> Counter[str]:
        """A text's cosine with each label's best part. Labels that share no term are left out."""
        parts: defaultdict[int, float] = defaultdict(float)
        for term, weight in self._vector(Counter(subject_terms(text))).items():
            for at, theirs in self._postings[term]:
                parts[at] += weight * theirs
        best: dict[str, float] = {}
        for at, cosine in parts.items():
            best[self._labels[at]] = max(best.get(self._labels[at], 0), cosine)
        return Counter(best)

    def cosine(self, one: str, other: str) -> float:
        """The cosine of any two texts, by the collection's weights."""
        mine, theirs = (self._vector(Counter(subject_terms(text))) for text in (one, other))
        return sum(weight * theirs.get(term, 0) for term, weight in mine.items())

    def _vector(self, counts: Counter[str]) -> dict[str, float]:
        known = ((term, n) for term, n in counts.items() if term in self._weights)
        vector = {term: (1 + math.log(n)) * self._weights[term] for term, n in known}
        length = math.hypot(*vector.values())
        return {term: weight / length for term, weight in vector.items()}


def subject_terms(text: str) -> list[str]:
    """The stems of a text's content words, less figures and the words of any citation."""
    return list(chain.from_iterable(map(_terms_of_a_word, text.split())))


@lru_cache(maxsize=1 << 16)
def _terms_of_a_word(written: str) -> list[str]:
    ignored = _citing_terms()
    return [term for term in terms(written) if term not in ignored and not term[0].isdigit()]


@cache
def _citing_terms() -> frozenset[str]:
    return frozenset(terms(table("pt", "briefs")["records"]["citing_words"]))


@lru_cache(maxsize=64)
def _facts(text: str) -> Sequence[Fact]:
    return Document(text, language="pt").facts


def _references(text: str) -> list[tuple[int, int]]:
    return [(fact.start, fact.end) for fact in _facts(text) if isinstance(fact, Reference)]


def without_references(text: str) -> str:
    """A text less its references, its courts, and the words that point at them."""
    folded = Folded(text)
    courts = [
        folded.span(*found.span())
        for name in COURTS
        for found in brief_cue(name).finditer(folded.text)
    ]
    for start, end in (*pointers_in(text), *_references(text), *courts):
        text = f"{text[:start]}{' ' * (end - start)}{text[end:]}"
    return text


def check_subject(
    claim: Claim,
    label: str,
    collection: TfIdfCollection,
    limits: SubjectThresholds,
    cited: Span,
    wording: Span,
    accounts: Accounts,
) -> None:
    """Doubt or accuse a citation whose text, under `label`, is not on its sentence's subject."""
    said = without_references(claim.text)
    if collection.size < _FEWEST_TEXTS:
        if len(set(subject_terms(said)).intersection(subject_terms(wording.text))) < _FEWEST_SHARED:
            _doubt(claim, cited, wording, accounts)
        return
    near, wide = (
        collection.cosines(passage) for passage in (said, without_references(claim.paragraph))
    )
    shares = [cosines[label] / max(cosines.values()) if cosines else 0 for cosines in (near, wide)]
    cosine = max(near[label], wide[label])
    if max(shares) >= limits.on_the_subject and cosine >= _LEAST_COSINE:
        return
    best, least = max(near.values(), default=0), max(_LIKELY, 2 * near[label])
    likelier = [other for other, score in near.most_common(_MOST_SUGGESTIONS) if score >= least]
    has_a_subject = (
        len(set(subject_terms(said))) >= (_FEW_TERMS if best >= _FITS_WELL else _FEWEST_TERMS)
        and best >= limits.best
        and len(_references(claim.text)) <= limits.most_references
        and not claim.only_doubted
    )
    is_near = max(shares) >= limits.unrelated or cosine >= _LEAST_COSINE
    if is_near or not has_a_subject or _measures(said) & _measures(wording.text):
        _doubt(claim, cited, wording, accounts, likelier)
        return
    accounts.add(
        "unrelated",
        "claim_source",
        cited,
        wording,
        key="law.unrelated_with_others" if likelier else "law.unrelated",
        suggestions=tuple(likelier),
        name=label,
        others="; ".join(likelier),
    )


def _measures(text: str) -> set[tuple[str, str]]:
    """Its terms and rates. A text that gives the sentence's own may be its rule in other words."""
    facts = Document(text, language="pt").facts
    return {(fact.value, fact.unit) for fact in facts if fact.kind != "money" and fact.unit}


def check_subject_of_a_case(
    claim: Claim, cited: Span, texts: Sequence[Document], accounts: Accounts
) -> None:
    """Doubt or accuse a cited decision that has few of its sentence's terms.

    It has no catalogue to be ranked in, and may say more than our copy, so it takes more to accuse.
    """
    said, around = (
        set(subject_terms(without_references(passage))) for passage in (claim.text, claim.paragraph)
    )
    held = {term for term in said | around if any(sentences_with(text, term) for text in texts)}
    if len(said) < _FEW_TERMS or len(held & said) >= _SHARE_ON_THE_SUBJECT * len(said):
        return
    opening = texts[0].span(0, texts[0].sentence_at(_OPENING)[1])
    is_apart = all(
        len(held & stems) <= _SHARE_IF_UNRELATED * len(stems) for stems in (said, around)
    )
    is_of_one_case = len(_references(claim.text)) <= 1 and not claim.only_doubted
    # A sentence with dates or sums tells the story of a case, which an ementa leaves out.
    tells_a_story = any(not isinstance(fact, Reference) for fact in _facts(claim.text))
    is_a_thesis = not (claim.of_the_parties or tells_a_story or claim.text.rstrip().endswith(":"))
    if is_apart and is_of_one_case and is_a_thesis and len(_own_terms(claim)) >= _FEWEST_TERMS:
        name = texts[0].name
        accounts.add("unrelated", "claim_source", cited, opening, key="law.unrelated", name=name)
    else:
        _doubt(claim, cited, opening, accounts)


def _own_terms(claim: Claim) -> set[str]:
    """Those of its words in lower case, outside its citations: a name is no subject."""
    words = re.finditer(r"\b[^\WA-ZÀ-Ú\d]+", without_references(claim.text))
    free = (word[0] for word in words if not any(a <= word.start() < b for a, b in claim.aside))
    return set(subject_terms(" ".join(free)))


def _doubt(
    claim: Claim, cited: Span, wording: Span, accounts: Accounts, likelier: Sequence[str] = ()
) -> None:
    """Add a doubt, but only in a brief: elsewhere the citation would not pass anyway."""
    if claim.is_of_a_brief:
        accounts.add(
            "unconfirmed",
            "claim_source",
            cited,
            wording,
            key="law.unclear_with_others" if likelier else "law.subject_unclear",
            suggestions=tuple(likelier),
            others="; ".join(likelier),
        )
