"""The speed of reading facts from the transcripts, against bare regular expressions."""

import re
import time
import warnings

import lastro
from benchmarks.shared import TRANSCRIPTS

_FIGURE = r"\d[\d,]*(?:\.\d+)?(?:\s?(?:thousand|million|billion))?"
BARE = re.compile(rf"[$€£]?{_FIGURE}")
# With a literal first character, `re` jumps from one "$" to the next and skips all other figures.
DOLLARS_ONLY = re.compile(rf"\${_FIGURE}")


def measure(read, texts, repeats):
    """The best characters a second, and the number of things found."""
    seconds = []
    for _ in range(repeats):
        started = time.process_time()
        found = sum(len(read(text)) for text in texts)
        seconds.append(time.process_time() - started)
    return sum(map(len, texts)) / min(seconds), found


def main():
    texts = [path.read_text(encoding="utf-8") for path in sorted(TRANSCRIPTS.iterdir())]
    speeds = {
        "bare regex": measure(BARE.findall, texts, 7),
        "dollars-only regex": measure(DOLLARS_ONLY.findall, texts, 7),
        "lastro": measure(lastro.extract_facts, texts, 7),
    }
    try:
        with warnings.catch_warnings(action="ignore"):
            from quantulum3 import parser
    except ImportError:
        print("To time quantulum3 too: pip install quantulum3")
    else:
        lines = [line for text in texts[:5] for line in text.splitlines()]
        speeds["quantulum3, 5 files"] = measure(parser.parse, lines, 1)
    for name, (speed, found) in speeds.items():
        slower = speeds["bare regex"][0] / speed
        print(f"{name:22}{speed / 1e6:9.3f} M chars/s{slower:9.2f}x the time{found:8} found")


if __name__ == "__main__":
    main()
