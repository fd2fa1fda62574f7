"""The local judge's time for a claim, and for a pair beside the library's one at a time in float32.

    OMP_NUM_THREADS=1 python -m benchmarks.judge_speed [PAIRS]

Both read the pairs that Lastro makes of RAGTruth, by turns, so that they meet the same load.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import torch

import lastro
from benchmarks.judge_data import legal_theses, ragtruth, summedits
from lastro._api import checkable_rows, numbered
from lastro.answers.rows import Settings
from lastro.engine.pipeline import Pipeline
from lastro.models.cache import Cache
from lastro.models.entailment import EntailmentJudge
from lastro.models.hub import pretrained
from lastro.models.local_judge import MULTILINGUAL_MODEL

_PAIRS_A_TURN = 16


def pairs_of(cases):
    pipeline = Pipeline(Settings(), max_evidence_chars=EntailmentJudge.max_evidence_chars)
    claims = (
        c for row in checkable_rows(numbered(cases), pipeline) for c in pipeline.prepare(row).claims
    )
    return [(p.sourced.premise, p.sourced.hypothesis) for claim in claims for p in claim.points]


def time_a_claim(cases):
    """From end to end, once the models are loaded, and with nothing saved."""
    with tempfile.TemporaryDirectory() as folder:
        checker = lastro.Checker(judge="local", cache=Path(folder) / "cache.sqlite")
        checker.check_answer("Prices went up.", context="We did not raise prices.")
        began = time.process_time()
        answers = list(checker.check_answers(cases))
    return (time.process_time() - began) / len(answers)


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 48
    for name, cases in (("RAGTruth", ragtruth), ("SummEdits", summedits), ("theses", legal_theses)):
        print(f"{name}: {time_a_claim(cases('unseen', count)[:count]):.2f} s of CPU a row")
    pairs = pairs_of(ragtruth("unseen", count))[:count]
    tokenizer = pretrained("AutoTokenizer", MULTILINGUAL_MODEL)
    model = pretrained(
        "AutoModelForSequenceClassification", MULTILINGUAL_MODEL, dtype="float32"
    ).eval()

    @torch.inference_mode()
    def one_at_a_time(turn):
        each = (model(**tokenizer(*pair, return_tensors="pt")).logits[0] for pair in turn)
        return [float(logits.softmax(-1)[model.config.label2id["entailment"]]) for logits in each]

    with tempfile.TemporaryDirectory() as folder:
        judge = EntailmentJudge(MULTILINGUAL_MODEL, Cache(Path(folder) / "cache.sqlite"))
        ways = {
            "one at a time": one_at_a_time,
            "lastro": lambda turn: [chances.entailment for chances in judge.chances(turn)],
        }
        seconds, scores = Counter(), {name: [] for name in ways}
        for read in ways.values():
            read([("Loading is not timed.", "It is not.")])
        for start in range(0, len(pairs), _PAIRS_A_TURN):
            for name, read in ways.items():
                began = time.process_time()
                scores[name] += read(pairs[start : start + _PAIRS_A_TURN])
                seconds[name] += time.process_time() - began
    tokens = sum(len(tokenizer(*pair)["input_ids"]) for pair in pairs) / len(pairs)
    print(f"{len(pairs)} pairs of {tokens:.0f} tokens on average")
    for name, spent in seconds.items():
        print(f"  {name:14} {spent / len(pairs):.3f} s of CPU a pair")
    apart = max(abs(one - other) for one, other in zip(*scores.values(), strict=True))
    print(f"  {seconds['one at a time'] / seconds['lastro']:.2f} times as fast")
    print(f"  chances differ by {apart:.1e} at most")


if __name__ == "__main__":
    main()
