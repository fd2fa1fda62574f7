"""Other tools' rows, in Lastro's own fields. What differs only by name is in `fields.toml`."""

import re
from typing import Any

from lastro.files.fields import Fields, as_list
from lastro.files.tools.batches import batch_reply, is_batch_line
from lastro.files.tools.citation_blocks import is_content
from lastro.files.tools.lm_eval import Samples

Row = dict[str, Any]

_DEEPEVAL_LISTS = ("retrieval_context", "retrievalContext", "context")
_SIGNS = frozenset(
    ("custom_id", "filtered_resps", "docs", "documents", "content", "actual_output", "actualOutput")
)
_TABLE_ROW = re.compile(r"^\||\|$", re.MULTILINE)


class Adapter:
    """One for each file."""

    def __init__(self) -> None:
        self._samples = Samples()

    def adapted(self, row: Any) -> Any:
        if not isinstance(row, dict) or _SIGNS.isdisjoint(row):
            return row
        if is_batch_line(row):
            return batch_reply(row).as_row()
        if "filtered_resps" in row and "doc_id" in row:
            return self._samples.as_row(row)
        if "actual_output" in row or "actualOutput" in row:
            return row | {name: _deepeval(row[name]) for name in _DEEPEVAL_LISTS if name in row}
        if "output" in row and isinstance(row.get("docs"), list):
            row = _alce(row)
        if is_content(row.get("content")) and not Fields(row).has("answer"):
            row = _renamed(row, "content", "answer")
        name = next((name for name in ("docs", "documents") if as_list(row.get(name))), None)
        if name and not any(map(Fields(row).has, ("context", "source"))):
            row = _renamed(row, name, "context")
        return row


def _renamed(row: Row, old: str, new: str) -> Row:
    return {new if name == old else name: value for name, value in row.items()}


def _deepeval(passages: object) -> object:
    """Its CSV and JSONL join passages with a bar, which a Markdown table has for its own use."""
    if isinstance(passages, str) and "|" in passages and not _TABLE_ROW.search(passages):
        return as_list(passages) or passages.split("|")
    return passages


def _alce(row: Row) -> Row:
    """The model wrote `output`. ALCE's `answer` and `claims` are the references."""
    own = ("output", "answer", "answers", "claims", "annotations", "qa_pairs", "prompt")
    adapted = {name: value for name, value in row.items() if name not in own}
    pairs = (pair for pair in as_list(row.get("qa_pairs")) or () if isinstance(pair, dict))
    short = [answer for pair in pairs for answer in as_list(pair.get("short_answers")) or ()]
    if gold := short or row.get("answer"):
        adapted.setdefault("gold", gold)
    return adapted | {"answer": row["output"], "docs": list(map(_alce_passage, row["docs"]))}


def _alce_passage(doc: object) -> object:
    """The model saw the title too. It goes last, so that offsets still count in the text."""
    if not isinstance(doc, dict) or not isinstance(text := doc.get("sent", doc.get("text")), str):
        return doc
    return f"{text}\n\n{doc['title']}" if doc.get("title") else text
