"""The samples that lm-evaluation-harness writes with `--log_samples`."""

import re
from typing import Any

from lastro._errors import InputError
from lastro.files.fields import FAILURE, Fields, as_list, value_at

_LEFT_OUT = (
    "doc", "target", "arguments", "resps", "filtered_resps", "metrics",
    "doc_hash", "prompt_hash", "target_hash",
)  # fmt: skip
# What its regex filter gives when nothing matches.
_NO_MATCH = "[invalid]"


class TrueChoices(list[str]):
    """The gold of a multiple choice, which only the very string matches: "tt" is not "Tt"."""


class NoTarget(list[str]):
    """The gold of a task that has none. A plain empty list says "not in the passage"."""


class Samples:
    """The samples of one file."""

    def __init__(self) -> None:
        self._first_filter: list[object] = []

    def as_row(self, sample: dict[str, Any]) -> dict[str, Any]:
        """Return a sample as a row. Under any filter but the first, its id names the filter."""
        own_filter = sample.get("filter")
        self._first_filter = self._first_filter or [own_filter]
        id = sample["doc_id"]
        row = {"id": id if [own_filter] == self._first_filter else f"{id}/{own_filter}"}
        doc = sample["doc"] if isinstance(sample.get("doc"), dict) else {}
        row |= {name: Fields(doc).take(name) for name in ("question", "context")}
        try:
            scored = value_at(sample, "filtered_resps", 0, 1) in ("True", "False", True, False)
            row |= _chosen(sample, doc) if scored else _generated(sample, doc)
        except (ValueError, TypeError, LookupError, AttributeError):
            return row | {FAILURE: InputError("errors.no_answer_in_sample")}
        row = {name: value for name, value in row.items() if value is not None}
        return row | {name: value for name, value in sample.items() if name not in _LEFT_OUT}


def _generated(sample: dict[str, Any], doc: dict[str, Any]) -> dict[str, Any]:
    answer = sample["filtered_resps"][0]
    if answer == _NO_MATCH:
        answer = sample["resps"][0]
    row = {"answer": answer[0] if isinstance(answer, list) else answer}
    return row | {"gold": _gold(sample, doc)}


def _gold(sample: dict[str, Any], doc: dict[str, Any]) -> Any:
    """The aliases, from the document where `target` is not the whole gold."""
    answers, target = doc.get("answers"), sample.get("target")
    if isinstance(texts := value_at(answers, "text"), list):  # SQuAD
        return texts
    if isinstance(answers, list) and answers and all(type(own) is list for own in answers):
        return [", ".join(map(str, spans)) for spans in answers]  # DROP
    # IFEval scores by its own rules, and its target is a placeholder.
    if "instruction_id_list" in doc or "prompt_level_strict_acc" in sample:
        return NoTarget()
    if isinstance(target, str):
        # GSM8K's target is the working and then the answer; TruthfulQA's is blank.
        return target.rpartition("\n#### ")[2].strip() or doc.get("correct_answers", "")
    return target


def _chosen(sample: dict[str, Any], doc: dict[str, Any]) -> dict[str, Any]:
    """Multiple choice: the likeliest continuation, as in its `acc`."""
    arguments = sample["arguments"]
    if isinstance(arguments, dict):
        arguments = [list(own.values()) for own in arguments.values()]
    # Beside others, requests with no prompt only serve to normalise them.
    choices = [own[1].strip() for own in [own for own in arguments if own[0]] or arguments]
    if len(set(choices)) < 2:
        raise ValueError
    scores = [float(own[0]) for own in sample["filtered_resps"][: len(choices)]]
    targets = [str(own).strip() for own in as_list(sample["target"]) or [sample["target"]]]
    if re.fullmatch(r"\[[\d, ]+\]", targets[0]):
        targets = re.findall(r"\d+", targets[0])
    if value_at(doc, "mc2_targets", "choices") == choices:
        targets = [str(n) for n, true in enumerate(doc["mc2_targets"]["labels"]) if true]
    by_place = {str(place): choice for place, choice in enumerate(choices)}
    gold = [by_place.get(target, target) for target in targets]
    answer = choices[scores.index(max(scores))]
    return {"answer": answer, "gold": TrueChoices(gold)}
