"""A citation that no record could bear out."""

import re
from datetime import date

from lastro.answers.rows import Claim
from lastro.documents.document import Document
from lastro.facts.references.panels import parse_panel
from lastro.facts.references.types import Case
from lastro.languages import table
from lastro.law.decisions.precedents import Cited
from lastro.results.accounts import Accounts
from lastro.text.folding import fold

_PLACEHOLDER = re.compile(
    r"\b[Xx]+(?:[./][Xx]{2,})+|\[(?:nome|n[uú]mero|data|inserir)[^\]]*\]", re.I
)
# A class, or a súmula, with such a number.
UNFILLED = re.compile(
    r"\b(?:A?REsp|EREsp|A?RE|R?HC|R?MS|ADI|ADPF|S[úu]mula(?: Vinculante)?|Ac[óo]rd[ãa]o)"
    r" (?:n[º°o.]+ ?)?"
    r"(?:[Xx]+(?:[.-][Xx]{2,})+|[Xx]{2,}|\[(?:n[uú]mero|inserir)[^\]]*\])(?:/[A-Z]{2})?(?!\w)"
)
_DATE = re.compile(r"(?<![\d./])(\d\d?)/(\d\d?)/((?:19|20)\d\d)\b")


def report_impossible(
    citation: Document, cited: Cited | None, claim: Claim, accounts: Accounts
) -> bool:
    """Add a fault, with the reason, if a citation cannot be real. Returns whether it did."""
    if found := UNFILLED.search(citation.text) or _PLACEHOLDER.search(citation.text):
        key, span = "placeholder", citation.span(*found.span())
    elif found := next(filter(_is_no_date, _DATE.finditer(citation.text)), None):
        key, span = "no_such_date", citation.span(*found.span())
    elif cited and (key := _reason(cited, claim)):
        span = citation.span()
    else:
        return False
    accounts.add("impossible_reference", "citation_source", span, key=f"law.{key}")
    return True


def _is_no_date(written: re.Match[str]) -> bool:
    """In neither order of day and month."""
    first, second, year = map(int, written.groups())
    for month, day in ((second, first), (first, second)):
        try:
            date(year, month, day)
        except ValueError:
            continue
        return False
    return True


def _reason(cited: Cited, claim: Claim) -> str:
    case, said = cited.reference, cited.attribution
    dates = [moment.value for moment in (said.judged, said.published) if moment and moment.day]
    if dates != sorted(dates):
        return "published_before_judged"
    courts = table("pt", "records")["courts"]
    court = next(
        (c for c in courts if isinstance(case, Case) and case.base_class in courts[c]["classes"]),
        None,
    )
    if not court:
        return ""
    panel = (parse_panel(said.panel.text) if said.panel else None) or {}
    if any((panel.get(level) or 0) > most for level, most in courts[court]["panels"].items()):
        return "no_such_panel"
    others = "|".join(entry["name"] for name, entry in courts.items() if name != court)
    judged_by = rf"\b(?:{others}),? (?:no|ao) (?:julgar o |julgamento do )?"
    judged_by += re.escape(fold(case.text))
    return "class_of_another_court" if re.search(judged_by, fold(claim.text)) else ""
