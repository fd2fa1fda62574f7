"""Show calls to a model as they end, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

from lastro.report.words import plain

_SECONDS_BETWEEN_LINES = 60


@contextmanager
def counting(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives what to call as each one ends: a bar on a terminal, a line a minute in a log."""
    if sys.stderr.isatty() and total:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(escape(plain(label)), total=total)
            yield lambda: bar.advance(task)
        return
    ended, told = count(1), time.monotonic()

    def advance() -> None:
        nonlocal told
        done = next(ended)
        if time.monotonic() - told > _SECONDS_BETWEEN_LINES:
            told = time.monotonic()
            print(f"{plain(label)}: {done}/{total}", file=sys.stderr)

    yield advance
