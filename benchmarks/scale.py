"""Indexing memory and checking time at 10,000 and 100,000 decisions. Takes some minutes; Unix only.

Each decision is a real STJ record with a new number, and an ementa of real items drawn at random.
The brief has 40 citations: true, altered, misattributed, invented and absent from the index.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import lastro
from benchmarks.shared import rows

REAL = rows("data/pt/stj-scon/acordaos.jsonl")
ITEMS = [item for row in REAL for item in row["ementa"].split("\n")[1:] if len(item) > 150]
INVENTED = "A taxa de farol sobre a pesca artesanal depende de vistoria prévia da capitania."


def decisions():
    chance = random.Random(1)
    for number in range(3_000_000, 4_000_000):
        real = chance.choice(REAL)
        ementa = "\n".join([real["ementa"].split("\n")[0], *chance.sample(ITEMS, 4)])
        kept = {
            name: real[name] for name in ("relator", "orgao_julgador", "data_julgamento", "acordao")
        }
        yield {"processo": f"REsp {number}/{real['uf']}", "ementa": ementa, **kept}


def brief():
    first = list(islice(decisions(), 41))
    for n, row in enumerate(first[:40]):
        own, another = (r["ementa"].split("\n")[1].replace('"', "") for r in (row, first[n + 1]))
        quote = (own, own.replace(" de ", " sem ", 1), another, INVENTED, own)[n % 5]
        case = "REsp 9.999.999/SP" if n % 5 == 4 else row["processo"]
        yield f"Assim decidiu o tribunal: “{quote}” ({case}, julgado em {row['data_julgamento']})."


def run(*arguments):
    """Processor seconds and peak MiB of the whole command."""
    process = subprocess.Popen(
        [sys.executable, "-m", "lastro", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def checking_alone(text, index):
    started = time.process_time()
    list(lastro.check_many([{"answer": text}], index=index))
    return time.process_time() - started


def main():
    text = "\n\n".join(brief())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "brief.md").write_text(text, encoding="utf-8")
        for size in (10_000, 100_000):
            table, index = folder / f"{size}.json", folder / f"{size}.db"
            with table.open("w", encoding="utf-8") as file:  # one array, as the STJ publishes
                for n, row in enumerate(islice(decisions(), size)):
                    file.write(("," if n else "[") + json.dumps(row, ensure_ascii=False))
                file.write("]")
            seconds, peak = run("index", table, "-o", index)
            whole = min(run("check", folder / "brief.md", "--index", index)[0] for _ in range(3))
            alone = min(checking_alone(text, index) for _ in range(3))
            print(
                f"{size:7,} decisions: indexed in {seconds:.0f} s, peak {peak:.0f} MiB,"
                f" file {index.stat().st_size / 2**20:.0f} MiB;"
                f" brief in {whole:.2f} s, or {alone:.2f} s once started"
            )


if __name__ == "__main__":
    main()
