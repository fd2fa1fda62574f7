"""A súmula, a tema, a decision or an article as `look_up` shows it."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Case, Path
from lastro.languages import message
from lastro.law.decisions.catalogues import pending_status, withdrawn_status
from lastro.law.decisions.records import Decision, Precedent
from lastro.law.statutes.articles import Article, read_statute
from lastro.law.statutes.parts import find_part, is_of_a_lapsed_measure, revocation

# In characters. A text that was asked for by its number is given at greater length.
LONGEST_BY_NUMBER, LONGEST_BY_SUBJECT = 6000, 1200

FoundBy = Literal["number", "subject"]


class Entry(TypedDict):
    """One text of the index. `warning` says why it cannot be cited as the law in force."""

    reference: str
    found_by: FoundBy
    warning: NotRequired[str]
    status: NotRequired[str]
    text: str
    truncated: NotRequired[bool]
    nearest_part: NotRequired[str]
    question: NotRequired[str]
    leading_cases: NotRequired[list[str]]
    judged: NotRequired[str]


def shortened(text: str, longest: int) -> str:
    """A text, cut with an ellipsis if it has more than so many characters."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def record_entry(versions: Sequence[Decision], found_by: FoundBy, lang: str) -> Entry:
    """The entry for a súmula's wording, a tema's thesis, or a decision's ementa."""
    record = next((v for v in versions if _thesis_and_question(v)[0]), versions[0])
    thesis, question = _thesis_and_question(record)
    entry = _entry(record.label, found_by, thesis)
    if withdrawn := withdrawn_status(versions):
        entry["warning"] = message(lang, "mcp.withdrawn", status=withdrawn)
    elif pending := pending_status(versions):
        entry["warning"] = message(lang, "mcp.pending", status=pending)
    elif not thesis and not isinstance(record.references[0], Case):
        entry["warning"] = message(lang, "mcp.no_wording")
    if status := withdrawn or record.status:
        entry["status"] = status
    # A question may put the very view that the court rejected, so it never passes for the thesis.
    if question and (found_by == "number" or not thesis):
        entry["question"] = shortened(question, LONGEST_BY_SUBJECT)
    precedents = [v for v in versions if isinstance(v, Precedent)]
    if cases := dict.fromkeys(case for precedent in precedents for case in precedent.leading_cases):
        entry["leading_cases"] = list(cases)
    if record.judged:
        entry["judged"] = record.judged
    return entry


def article_entry(article: Article, path: Path, found_by: FoundBy, lang: str) -> Entry:
    """The article, or a part that it has after the words which that part completes."""
    text, part = article.text, find_part(article.text, path)
    wording = "\n".join(text[a:b].strip() for a, b in (*part.stems, part.spans[-1]))
    reference = spell_provision(read_statute(article.statute), article.number, path)
    entry = _entry(reference, found_by, wording)
    if note := revocation(text, [(0, len(text))]) or revocation(text, part.spans):
        entry["status"] = text[slice(*note)].strip("() ")
        entry["warning"] = message(lang, "mcp.withdrawn", status=entry["status"])
    elif is_of_a_lapsed_measure(wording):
        entry["warning"] = message(lang, "mcp.lapsed")
    return entry


def _thesis_and_question(record: Decision) -> tuple[str, str]:
    length = record.thesis_length if isinstance(record, Precedent) else None
    if length is None:
        return record.ementa or record.text, ""
    return record.ementa[:length].strip(), record.ementa[length:].strip()


def _entry(reference: str, found_by: FoundBy, text: str) -> Entry:
    longest = LONGEST_BY_NUMBER if found_by == "number" else LONGEST_BY_SUBJECT
    entry = Entry(reference=reference, found_by=found_by, text=shortened(text, longest))
    if len(text) > longest:
        entry["truncated"] = True
    return entry
