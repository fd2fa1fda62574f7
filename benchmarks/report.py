"""The report of a large run: drawing it, exporting it and using it; and the terminal's layout.

    python -m benchmarks.report [CLAIMS...]

The claims are those of `benchmarks.throughput`, and end in one fault of its own. Times are of the
processor. Needs Chromium on the PATH; Unix only.
"""

import json
import shutil
import sys
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.shared import TRANSCRIPTS
from benchmarks.throughput import check, claims, measure, write

LAST = {"id": "last", "claim": "The zeppelin costs $8.", "context": "The zeppelin is popular."}
WITH_RICH = """
from rich.console import Console
from rich.table import Table
table = Table()
table.add_row("unsupported", "1 of 1", "100.0%")
Console().print(table)
"""
DRAWN = """new Promise(done => {
    const poll = () => document.getElementById("cards").ariaBusy === "true"
        ? setTimeout(poll, 20) : requestAnimationFrame(() => setTimeout(done));
    poll();
})"""


def told(cost):
    return f"{cost.cpu_seconds:.1f} s, {cost.peak_mib:.0f} MiB"


def use_the_page(browser, path):
    """Processor time of the page's main thread for each step, layout included."""
    page = browser.new_page()
    page.set_default_timeout(0)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    # By script, as Playwright's own search for an element would run on that thread too.
    click = partial(page.evaluate, "selector => document.querySelector(selector).click()")
    search = partial(
        page.evaluate,
        "words => { const box = document.getElementById('search');"
        " box.value = words; box.dispatchEvent(new Event('input')) }",
    )
    steps = {
        "open": lambda: page.goto(path.as_uri()),
        "filter": lambda: click("[data-filter='verdict=unverified']"),
        "show all": lambda: click("#show-all"),
        "first search, for the last fault": lambda: search("zeppelin"),
        "next search": lambda: search("dividend"),
    }
    before = 0
    for name, step in steps.items():
        step()
        page.evaluate(DRAWN)
        metrics = session.send("Performance.getMetrics")["metrics"]
        spent = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        status = page.evaluate("document.getElementById('status').textContent")
        print(f"  {name}: {(spent - before) * 1000:.0f} ms ({status})")
        before = spent


def large_run(browser, folder, size):
    rows = write(folder / f"{size}.jsonl", chain(claims(size - 1), [LAST]))
    checking, run = check(rows, "--sources", TRANSCRIPTS, "--jobs", 1), rows.with_suffix("")
    verdicts = json.loads((run / "summary.json").read_bytes())["verdicts"]
    listed = verdicts["unsupported"]["count"] + verdicts["unverified"]["count"]
    print(f"{size:,} claims, {listed:,} with a fault or a doubt. lastro check: {told(checking)}")
    for options in ((), ("--export", "xlsx")):
        cost = measure("-m", "lastro", "report", run, *options)
        ratio = cost.cpu_seconds / checking.cpu_seconds
        print(" ", "lastro report", *options, f"{told(cost)}; {ratio:.2f} of the check's time")
    print(f"  page: {(run / 'report.html').stat().st_size / 2**20:.1f} MiB")
    use_the_page(browser, run / "report.html")


def terminal_layout(folder):
    """Why tables in the terminal are not rich's: what loading it would add to a short job."""
    one = check(write(folder / "one.jsonl", [LAST]), repeats=5).cpu_seconds
    loaded = "import typer, lastro.report.terminal\n"
    without, with_rich = (measure("-c", loaded + code, repeats=10) for code in ("", WITH_RICH))
    added = with_rich.cpu_seconds - without.cpu_seconds
    print(f"One claim with -o: {one * 1000:.0f} ms. A table by rich would add {added / one:.0%}.")


def main(sizes):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        terminal_layout(Path(name))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in sizes:
            large_run(browser, Path(name), size)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [10_000, 100_000])
