"""Time and memory as the number of source files, or of passages, grows. Unix only.

`python -m benchmarks.sources [SIZE...]`. Each source is a fictional company's results. Answers are
true, wrong in a figure, or misquoted, so that the whole folder is searched too. Growth is linear
while the cost of a source, which leaves out the start of the command, stays level.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.throughput import measure

SIZES = (250, 260, 500, 5000)
SYLLABLES = ("ba", "cor", "del", "fen", "gal", "hur", "lim", "mor", "nev", "pol", "tar", "vik")
METRICS = ("revenue", "net income", "operating cash flow", "capital expenditure", "backlog")


def company(number):
    return "".join(SYLLABLES[number // 12**place % 12] for place in range(4)).title()


def sentences(number):
    chance, name = random.Random(number), company(number)
    for year in (2029, 2030):
        for metric in METRICS:
            amount, change = chance.randrange(1000, 9999) / 10, chance.randrange(2, 40)
            yield f"{name} reported {metric} of ${amount} million in {year}, up {change}%."
    yield f"The board of {name} approved a new plant, and expects it to open next spring."


def text(number):
    return " ".join(sentences(number))


def answer(size):
    """Twenty claims about sources from all over the folder."""
    claims = []
    for at in range(5):
        own = list(sentences(at * size // 5))
        claims += [
            own[0],
            own[1].replace("reported", "had"),
            own[2].replace("million", "billion"),
            f"They said “{own[-1].replace('approved', 'put off')}”",
        ]
    return "\n\n".join(claims)


def row(number, size):
    """One row in ten quotes another file than the one that it names, and one invents its quote."""
    quote = next(sentences((number + 1) % size if number % 10 == 0 else number))
    claim = quote.replace("reported", "had")
    if number % 10 == 5:
        quote = f"Nobody at {company(number)} foresaw so harsh a winter on the northern coast."
    return {"claim": claim, "citation": quote, "source": f"{number}.txt"}


def commands(folder, size):
    """Writes the inputs, and gives the arguments of `lastro check` for each way to use them."""
    sources = folder / "sources"
    sources.mkdir(parents=True)
    for number in range(size):
        (sources / f"{number}.txt").write_text(text(number), encoding="utf-8")
    (folder / "answer.md").write_text(answer(size), encoding="utf-8")
    passages = [{"title": company(number), "text": text(number)} for number in range(size)]
    tables = {
        "rows that name a file each": [row(number, size) for number in range(size)],
        "one answer, all passages": [{"answer": answer(size), "context": passages}],
        "ten rows, the same passages": [
            {"claim": row(number, size)["claim"], "context": passages} for number in range(10)
        ],
    }
    yield "one answer, all files", [folder / "answer.md", "--sources", sources]
    for name, rows in tables.items():
        path = folder / f"{name}.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        yield name, [path, "--sources", sources, "--jobs", 1]


def main():
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    lines = {}
    with tempfile.TemporaryDirectory() as scratch:
        start = {}
        for size in (10, *sizes):
            for name, arguments in commands(Path(scratch, str(size)), size):
                output = Path(scratch, str(size), f"run of {name}")
                _, seconds, peak = measure("-m", "lastro", "check", *arguments, "-o", output)
                base_seconds, base_peak = start.setdefault(name, (seconds, peak))
                if size > 10:
                    lines.setdefault(name, []).append(
                        f"  {size:6,}: {seconds:5.1f} s, {peak:4.0f} MiB; a source costs"
                        f" {(seconds - base_seconds) / (size - 10) * 1000:4.1f} ms and"
                        f" {(peak - base_peak) / (size - 10) * 1024:3.0f} KiB"
                    )
    for name, own in lines.items():
        print(name, *own, sep="\n")


if __name__ == "__main__":
    main()
