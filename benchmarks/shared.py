"""The acceptance cases and public data, which live beside the checkout and never in it."""

import json
import os
import zlib
from pathlib import Path

SHARED = Path(os.environ.get("LASTRO_SHARED", Path(__file__).resolve().parents[2] / "shared"))
TRANSCRIPTS = SHARED / "data/en/ectsum/transcripts"


def rows(path):
    with (SHARED / path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def half(document):
    """Errors are read on the `tuning` half only."""
    return "tuning" if zlib.crc32(document.encode()) % 2 else "unseen"


def share(count, total):
    return f"{count}/{total} ({count / total:.1%})" if total else "-"
