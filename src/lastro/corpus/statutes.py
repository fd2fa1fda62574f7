"""Turn a row of a table of articles into an article."""

from lastro._errors import InputError
from lastro.law.statutes.articles import Article, read_provision, read_statute


def read_article(statute: str, number: str, text: str) -> Article:
    """A row's article. Raises InputError if its text, statute or number cannot be read."""
    known = read_statute(statute)
    provision = read_provision(f"art. {number.lower().removeprefix('art.').strip().upper()} do CTN")
    if not (known and provision and provision.article and text):
        raise InputError("index.no_article")
    return Article(known.label, provision.article, text)
