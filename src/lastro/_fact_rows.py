"""The work of `lastro facts` on one row, where another process can find it."""

from lastro._api import extract_facts
from lastro.facts.summary import FactsResult, words_around
from lastro.files.rows import BadRow
from lastro.files.texts import TextRow


def facts_of_row(language: str | None, lang: str, row: TextRow | BadRow) -> list[FactsResult]:
    """A list with the row's one result: its facts, or its error."""
    if isinstance(row, BadRow):
        return [FactsResult(row.id, row.key, error=row.error.explain(lang))]
    found = extract_facts(row.text, language=row.language or language)
    records = [fact.to_dict() for fact in found]
    around = [words_around(row.text, fact) for fact in found]
    return [FactsResult(row.id, str(row.id), records, row.meta, around=around)]
