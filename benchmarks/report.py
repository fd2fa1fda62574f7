"""The report of a run of 10,000 and of 100,000 claims: drawing it, exporting it and using it.

The run repeats the demo's results under new ids, and ends in one claim of a kind of its own.
Other sizes can be given as arguments. Needs Chromium on the PATH; Unix only.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import msgspec
from playwright.sync_api import sync_playwright

import lastro
from lastro.cli.demo import EXAMPLES
from lastro.files.runs import FORMAT_VERSION, RunWriter, signature
from lastro.report.claims import ClaimsReport
from lastro.results.summary import CheckSummary


def write_run(folder, size):
    """Returns the processor time that the report took for each claim, as the run went."""
    rows = map(msgspec.json.decode, (EXAMPLES / "en/answers.jsonl").read_bytes().splitlines())
    common = list(lastro.check_many(rows, sources=EXAMPLES / "en/sources"))
    rare = lastro.check("It costs $7.", citation="Nothing like this.", context="It costs $7.")
    summary, report, signed = CheckSummary(), ClaimsReport("en", "large"), signature("", {})
    answers = [
        [msgspec.structs.replace(result, id=n, key=f"{n}#1")]
        for n, result in enumerate([*islice(cycle(common), size - 1), rare])
    ]
    with RunWriter(folder, "check", signed, overwrite=False) as writer:
        for answer in answers:
            summary.add(answer)
            writer.write(msgspec.json.Encoder().encode_lines(answer))
        head = {"format_version": FORMAT_VERSION, "command": "check", "signature": signed}
        writer.finish({**head, **summary.figures(), "gates": []}, "")
    started = time.process_time()
    for answer in answers:
        report.add(answer)
    return (time.process_time() - started) / size


def command(*arguments):
    """Processor seconds and peak MiB. A process in between keeps this one's memory out of it."""
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    line = [
        sys.executable,
        "-c",
        measure,
        sys.executable,
        "-m",
        "lastro",
        *map(os.fspath, arguments),
    ]
    seconds, peak = map(float, subprocess.check_output(line).split())
    return f"{seconds:.1f} s, {peak:.0f} MiB"


def use_the_page(browser, path):
    """Processor time of the page's main thread for each step, layout included."""
    page = browser.new_page()
    page.set_default_timeout(0)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    # By script, as Playwright's own search for an element would run on that thread too.
    click = partial(page.evaluate, "selector => document.querySelector(selector).click()")
    steps = {
        "open": lambda: page.goto(path.as_uri()),
        "filter": lambda: click("[data-filter='finding=quote_missing']"),
        "show all": lambda: click("#show-all"),
        "search": lambda: page.evaluate(
            "const box = document.getElementById('search');"
            "box.value = 'dividend'; box.dispatchEvent(new Event('input'))"
        ),
    }
    before = 0
    for name, step in steps.items():
        step()
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        spent = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        status = page.evaluate("document.getElementById('status').textContent")
        print(f"  {name}: {(spent - before) * 1000:.0f} ms ({status})")
        before = spent


def main(sizes):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in sizes:
            run = Path(name, str(size))
            print(f"{size:,} claims: {write_run(run, size) * 1e6:.1f} µs a claim during the run")
            print(f"  lastro report: {command('report', run)}")
            print(f"  page: {(run / 'report.html').stat().st_size / 2**20:.1f} MiB")
            use_the_page(browser, run / "report.html")
            print(f"  with --export xlsx: {command('report', run, '--export', 'xlsx')}")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [10_000, 100_000])
