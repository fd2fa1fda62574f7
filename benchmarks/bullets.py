"""Reuters summary bullets against their transcripts. They are real and terse, and have no labels.

Some take figures from the press release or from analysts' estimates, which the call never gives.
An accusation of a bullet whose numbers all stand in the transcript is the likeliest false alarm.
"""

import re
import sys
from collections import Counter

import lastro
from benchmarks.shared import TRANSCRIPTS, rows, share

_NUMBER = re.compile(r"(?<![a-z\d.,])\d+(?:[.,]\d+)*")


def has_every_number(bullet):
    transcript = (TRANSCRIPTS.parent / bullet["transcript"]).read_text(encoding="utf-8")
    numbers = {n for n in _NUMBER.findall(bullet["claim"]) if not re.fullmatch(r"20\d\d", n)}
    return bool(numbers) and numbers <= set(_NUMBER.findall(transcript))


def main():
    bullets = rows("data/en/ectsum/bullets.jsonl")
    results = list(lastro.check_many(bullets, sources=TRANSCRIPTS))
    literal = [r for b, r in zip(bullets, results, strict=True) if has_every_number(b)]
    for label, group in (("all bullets", results), ("numbers all in the transcript", literal)):
        verdicts = Counter(result.verdict for result in group).most_common()
        print(f"{label}:", ", ".join(f"{name} {share(n, len(group))}" for name, n in verdicts))
    if "--misses" in sys.argv:
        for result in results:
            if result.faults or any(f.kind == "unconfirmed" for f in result.findings):
                print("*" if result in literal else " ", result.id, result)


if __name__ == "__main__":
    main()
