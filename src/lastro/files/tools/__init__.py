"""Other tools' rows, in Lastro's own fields. What differs only by name is in `fields.toml`."""

from collections.abc import Iterator
from typing import Any

from lastro.files.fields import Fields, as_list
from lastro.files.tools.batches import batch_reply, is_batch_line
from lastro.files.tools.citation_blocks import is_content
from lastro.files.tools.deepeval import deepeval_passages
from lastro.files.tools.lm_eval import Samples

Row = dict[str, Any]

_DEEPEVAL_LISTS = ("retrieval_context", "retrievalContext", "context")
_SIGNS = frozenset(
    ("custom_id", "filtered_resps", "docs", "documents", "content", "actual_output", "actualOutput")
)


class Adapter:
    """Puts the rows of one file into Lastro's fields."""

    def __init__(self) -> None:
        self._samples = Samples()

    def adapted(self, row: Any) -> Any:
        """Return another tool's row in Lastro's fields, and any other row as it is."""
        if not isinstance(row, dict) or _SIGNS.isdisjoint(row):
            return row
        if is_batch_line(row):
            return batch_reply(row).as_row()
        if "filtered_resps" in row and "doc_id" in row:
            return self._samples.as_row(row)
        if "actual_output" in row or "actualOutput" in row:
            listed = row.keys() & _DEEPEVAL_LISTS
            return row | {name: deepeval_passages(row[name]) for name in listed}
        if "output" in row and isinstance(row.get("docs"), list):
            row = _alce(row)
        if is_content(row.get("content")) and not Fields(row).has("answer"):
            row = _renamed(row, "content", "answer")
        name = next((name for name in ("docs", "documents") if as_list(row.get(name))), None)
        if name and not any(map(Fields(row).has, ("context", "source"))):
            row = _renamed(row, name, "context")
        return row


def each_sample(row: Any) -> Iterator[Any]:
    """Yield the row, or one for each answer that ALCE sampled: `7-1` and `7-2`, for the id 7."""
    is_alces = isinstance(row, dict) and isinstance(row.get("docs"), list)
    samples = row.get("output") if is_alces else None
    if not (samples and isinstance(samples, list) and all(type(own) is str for own in samples)):
        yield row
        return
    for number, sample in enumerate(samples, 1):
        is_named = len(samples) > 1 and row.get("id") not in (None, "")
        yield row | {"output": sample} | ({"id": f"{row['id']}-{number}"} if is_named else {})


def _renamed(row: Row, old: str, new: str) -> Row:
    return {new if name == old else name: value for name, value in row.items()}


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
