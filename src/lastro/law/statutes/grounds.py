"""The grounds that a cited provision gives: its article, and what is amiss."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lastro.answers.rows import Claim
from lastro.checks.grounds import Grounds
from lastro.checks.quotes.location import locate
from lastro.documents.document import Document
from lastro.facts.references.types import Path, Provision
from lastro.law.decisions.records import Catalog
from lastro.law.force import doubt_a_withdrawal, report_withdrawn
from lastro.law.statutes.articles import Article, key_of, read_provision, serial
from lastro.law.statutes.parts import (
    ArticlePart,
    find_part,
    is_of_a_lapsed_measure,
    revocation,
    without_notes,
)
from lastro.law.subjects import OF_AN_ARTICLE, TfIdfCollection, check_subject, without_references
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span

# A statute is whole if it has this share of the numbers up to its last. Revoked ones leave gaps.
_WHOLE_SHARE = 0.5
# So many articles may have been added after the last one of our copy.
_NEWER = 5
# Another part is likelier if it has this cosine, and the cited one under this share of it.
_LIKELY_COSINE, _LEAST_SHARE_OF_BEST = 0.25, 0.4


def provision_grounds(catalog: Catalog, name: str, claim: Claim) -> Grounds:
    """The article that a provision resolves to, with accounts of what is wrong with it.

    `name` is the provision as it is cited, with its statute if that is known.
    """
    cited, accounts = Document(name, part="reference", language="pt").span(), Accounts("record")
    provision = read_provision(name)
    if not (provision and provision.statute and provision.article):
        accounts.add("unknown_decision", "citation_source", cited, key="law.no_statute")
        return Grounds((), accounts=accounts)
    key = key_of(provision.statute)
    articles = catalog.articles(key)
    article = next((held for held in articles if held.number == provision.article), None)
    if article is None:
        _report_missing(provision, articles, claim, cited, accounts)
        return Grounds((), accounts=accounts)
    source = article.document()
    part = find_part(article.text, provision.path)
    wording = source.span(*part.spans[-1])
    revoked = revocation(article.text, [(0, len(article.text))])
    if not revoked and part.status == "found":
        revoked = revocation(article.text, part.spans)
    record = article.source(provision.value, "record")
    if revoked:
        noted = article.source(article.text, "wording")
        report_withdrawn(claim, provision.value, cited, noted.span(*revoked), accounts)
        return Grounds([noted], accounts=accounts, records=[record])
    former = article.source(article.former, "former")
    if quoted := _in_former_wording(claim, source, former):
        report_withdrawn(claim, provision.value, cited, quoted, accounts, "law.former_wording")
        return Grounds([source, former], accounts=accounts, records=[record])
    doubt_a_withdrawal(claim, cited, wording, accounts)
    if part.status != "found":
        is_sure = part.status == "absent" and not claim.only_doubted
        kind: FindingKind = "nonexistent" if is_sure else "unconfirmed"
        key = "law.no_such_part" if is_sure else "law.part_not_found"
        accounts.add(kind, "citation_source", cited, wording, key=key, name=article.label)
    elif not claim.quotes:
        collection = _collection(catalog, key)
        check_subject(claim, article.label, collection, OF_AN_ARTICLE, cited, wording, accounts)
        if claim.is_of_a_brief and not accounts and provision.path != Path():
            _check_the_part(claim, collection, source, part, cited, accounts)
    is_unsure = claim.quotes and (claim.only_doubted or is_of_a_lapsed_measure(article.text))
    unsearched = "law.other_wording" if is_unsure else None
    spans = (*part.stems, part.spans[-1]) if part.status == "found" else ()
    return Grounds(
        [source],
        accounts=accounts,
        records=[record],
        rule=[source.span(*span) for span in spans],
        rule_is_guessed=claim.only_doubted,
        unsearched=unsearched,
    )


def _in_former_wording(claim: Claim, source: Document, former: Document) -> Span | None:
    """Where a quote stands, if only a wording that the article no longer has holds it."""
    if not former.text:
        return None
    quotes = (Document(quote, "citation", language="pt") for quote in claim.quotes)
    found = (locate(quote, former) for quote in quotes if not locate(quote, source))
    return next((location.spans()[0] for location in found if location), None)


def _check_the_part(
    claim: Claim,
    collection: TfIdfCollection,
    source: Document,
    part: ArticlePart,
    cited: Span,
    accounts: Accounts,
) -> None:
    """The article is on the subject, but another of its parts may be the one that is."""
    said = without_references(claim.text)
    of_the_part = max(collection.cosine(said, source.text[a:b]) for a, b in part.spans)
    others = [
        line.span()
        for line in re.finditer(r"\S.*", source.text)
        # A stem ends in a colon, and a heading in no mark.
        if line[0].rstrip().endswith((".", ";")) and line.start()
        if not any(a <= line.start() < b for a, b in part.spans)
    ]
    scored = ((collection.cosine(said, source.text[a:b]), a, b) for a, b in others)
    best, start, end = max(scored, default=(0, 0, 0))
    if best >= _LIKELY_COSINE and of_the_part < _LEAST_SHARE_OF_BEST * best:
        other = source.span(start, end)
        accounts.add("unconfirmed", "claim_source", cited, other, key="law.other_part")
    else:
        accounts.back("claim_source", cited, [source.span(*part.spans[-1])])


def _report_missing(
    provision: Provision, articles: Sequence[Article], claim: Claim, cited: Span, accounts: Accounts
) -> None:
    assert provision.statute and provision.article
    if not articles:
        name = provision.statute.label
        accounts.add("unknown_decision", "citation_source", cited, key="law.not_held", name=name)
        return
    numbers = {serial(article.number) for article in articles}
    last = max(articles, key=lambda article: serial(article.number))
    # A copy may have glued its last articles to the one before them.
    glued = map(serial, re.findall(r"\bArt\. ?(\d\.\d{3}|\d{1,4})", last.text))
    is_whole = min(numbers) == 1 and len(numbers) >= _WHOLE_SHARE * max(numbers)
    if (
        is_whole
        and serial(provision.article) > max([*numbers, *glued]) + _NEWER
        and not claim.only_doubted
    ):
        accounts.add(
            "nonexistent", "citation_source", cited, key="law.beyond_the_last", last=last.label
        )
    else:
        accounts.add("unknown_decision", "citation_source", cited, key="law.gap")


@lru_cache(maxsize=32)
def _collection(catalog: Catalog, key: str) -> TfIdfCollection:
    return TfIdfCollection(statute_texts(catalog, key))


def statute_texts(catalog: Catalog, key: str) -> dict[str, list[str]]:
    """For each article's label, its whole text and then each of its lines."""
    texts = {}
    heading: list[str] = []
    for article in sorted(catalog.articles(key), key=lambda a: (serial(a.number), a.number)):
        lines = [*filter(None, map(str.strip, without_notes(article.text).split("\n")))]
        # A copy may leave an article's heading at the end of the one before.
        trailing = [lines.pop()] if len(lines) > 1 and lines[-1][-1].isalpha() else []
        lines, heading = [*heading, *lines], trailing
        texts[article.label] = [" ".join(lines), *lines] if len(lines) > 1 else lines
    return texts
