"""What every command that makes a run does: validate, stream, summarise, write and gate."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO, Protocol, Self, TypeVar

import msgspec
import typer

from lastro._errors import InputError
from lastro.cli.failed_calls import FailedCalls
from lastro.cli.groups import Groups
from lastro.cli.options import BAD_INPUT, CALL_FAILED, GATE_FAILED
from lastro.files.disk import locked
from lastro.files.labels.rerun import Rerun
from lastro.files.rows import BadRow
from lastro.files.runs import FORMAT_VERSION, REPORT, RunWriter, refuse_to_replace, signature
from lastro.languages import message
from lastro.report.groups import show_groups
from lastro.report.judge_line import judge_line
from lastro.report.pages import Page
from lastro.report.terminal import Terminal, print_error, progress
from lastro.stats.gates import Gate

Row_contra = TypeVar("Row_contra", contravariant=True)
Row = TypeVar("Row")

_MOST_ERRORS_TOLD = 10


class RunSummary(Protocol[Row_contra]):
    """What adds a run's results up."""

    def add(self, results: Row_contra, /) -> None:
        """Count one row's results."""

    def figures(self) -> dict[str, Any]:
        """Return its entries of `summary.json`."""


class Report(Protocol[Row_contra]):
    """What shows a run, on a page and in the terminal."""

    def add(self, results: Row_contra, /) -> None:
        """Keep what it will show of one row's results."""

    def page(self, summary: Mapping[str, Any], /) -> Page:
        """Return the report's page."""

    def show(self, terminal: Terminal, summary: Mapping[str, Any], /) -> None:
        """Print the summary."""


@dataclass(frozen=True)
class Run:
    """One command's run: its output, gates and groups.

    Entered, it keeps other commands out of its folder, from before any work until the end.
    """

    command: str
    lang: str
    folder: Path | None
    overwrite: bool = False
    as_json: bool = False
    gates: Sequence[str] | None = None
    by: Sequence[str] | None = None
    _lock: ExitStack = field(default_factory=ExitStack, init=False)

    @cached_property
    def _failed(self) -> FailedCalls:
        return FailedCalls(self.lang)

    def __enter__(self) -> Self:
        if self.folder:
            self._lock.enter_context(locked(self.folder))
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    @cached_property
    def groups(self) -> Groups:
        """The groups of `--by`."""
        return Groups(self.command, self.by or ())

    def count_rows(self, rows: Iterable[object], name: str, keep_going: bool) -> int:
        """Return how many rows there are, having told any bad one before work is spent."""
        if self.folder:
            refuse_to_replace(Path(name), self.folder, self.command)
        total = bad = 0
        for row in rows:
            total += 1
            self.groups.note(row)
            if isinstance(row, BadRow) and not keep_going:
                bad += 1
                if bad <= _MOST_ERRORS_TOLD:
                    print_error(row.error.explain(self.lang))
            self._failed.note(row)
        if bad:
            # `run` has no --keep-going to suggest.
            topic = "run" if self.command == "run" else "errors"
            print_error(message(self.lang, f"{topic}.bad_rows", bad=bad, total=total))
            raise typer.Exit(BAD_INPUT)
        if not total:
            raise InputError("errors.no_rows").at(name)
        self.groups.refuse_unknown_fields()
        return total

    def execute(
        self,
        answers: Iterable[list[Row]],
        total: int,
        signature: Mapping[str, Any],
        summary: RunSummary[list[Row]],
        report: Report[list[Row]],
        files: Mapping[str, Callable[[BinaryIO], object]] | None = None,
        whole: RunSummary[list[Row]] | None = None,
        for_groups: RunSummary[list[Row]] | None = None,
    ) -> None:
        """Stream the results into the summary, the report and the folder, and then apply the gates.

        `answers` gives each row's results. `files` write the run's other files, after those.
        `whole` has the figures that `--by` does not repeat for each group, and `for_groups` is what
        it repeats, if that is not `summary`.
        """
        summaries = [summary, *filter(None, [whole])]
        gates = [Gate(text) for text in self.gates or ()]
        for gate in gates:  # A misspelt figure fails at once.
            gate.require_figure(self._figures(summaries), finished=False)
        new_summary = partial(deepcopy, deepcopy(for_groups or summary) if self.by else None)
        encoder = msgspec.json.Encoder()
        failed = self._failed
        with ExitStack() as stack:
            writer = None
            if self.folder:
                writer = RunWriter(self.folder, self.command, signature, self.overwrite)
                stack.enter_context(writer)
                rerun = Rerun(self.folder)
            for row in progress(answers, total, message(self.lang, "report.working")):
                results = self.groups.with_language(row)
                for own in summaries:
                    own.add(results)
                self.groups.add(results, new_summary)
                report.add(results)
                failed.add(results if signature["models"] else ())
                lines = encoder.encode_lines(results)
                if writer:
                    writer.write(lines)
                if self.as_json:
                    sys.stdout.buffer.write(lines)
            figures = self._figures(summaries)
            outcomes = [gate.judge(figures) for gate in gates]
            document = {
                "format_version": FORMAT_VERSION,
                "command": self.command,
                "signature": signature,
                **figures,
                "gates": [outcome._asdict() for outcome in outcomes],
            }
            if writer and not failed.may_replace(writer.folder, signature):
                writer = None
            if writer:
                for name, write in (files or {}).items():
                    write(writer.open(name))
                _finish(writer, report.page(document))
                rerun.note_same_content()
        sys.stdout.flush()
        terminal = Terminal(self.lang, to_stderr=self.as_json)
        if not self.as_json:
            if judge := judge_line(terminal.words, document):
                terminal.line(judge)
            report.show(terminal, document)
            show_groups(terminal, document)
        if writer and writer.kept_exports:
            terminal.line(message(self.lang, "output.exports_kept", path=writer.kept_exports))
        terminal.closing(document, writer.folder / REPORT if writer else None)
        failed.tell()
        for gate in gates:  # A misspelt group is known only now, and the run is kept.
            gate.require_figure(figures, finished=True)
        if not all(outcome.passed for outcome in outcomes):
            raise typer.Exit(GATE_FAILED)
        if failed:
            raise typer.Exit(CALL_FAILED)

    def _figures(self, summaries: Sequence[RunSummary[Any]]) -> dict[str, Any]:
        merged = {name: figure for own in summaries for name, figure in own.figures().items()}
        figures: dict[str, Any] = msgspec.to_builtins(merged | self.groups.figures())
        return figures


def judged_signature(
    input_hash: str, settings: Mapping[str, Any], spec: str | None, name: str | None
) -> dict[str, Any]:
    """The signature of a run whose only model, if it has one, is a judge of that spec and name."""
    if name is None:
        return signature(input_hash, settings)
    from lastro.models.hub import revisions_in

    return signature(input_hash, {**settings, "judge": spec}, (name,), revisions=revisions_in(name))


def _finish(writer: RunWriter, page: Page) -> None:
    from lastro.report.html import html_parts  # Templates load only when a page is written.

    writer.finish({**page.summary, "title": page.title}, html_parts(page))
