"""The run folder: `results.jsonl`, `summary.json`, `report.html` and `answers.jsonl`."""

import filecmp
import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeVar

import msgspec

from lastro._errors import InputError
from lastro._version import __version__
from lastro.files.disk import draft_for, replace_file
from lastro.files.exported import Exported
from lastro.files.outputs import SHARED, holds_a_run, is_an_output
from lastro.languages import DEFAULT_LANGUAGE, LANGUAGES
from lastro.results.answers import AnswerLine, AnswerResult

Parsed = TypeVar("Parsed")

FORMAT_VERSION = 1
RESULTS, REPORT, SUMMARY = "results.jsonl", "report.html", "summary.json"
ANSWERS = "answers.jsonl"


def signature(
    input_hash: str,
    settings: Mapping[str, Any],
    models: tuple[str, ...] = (),
    seed: int | None = None,
    revisions: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """What a run's results depend on. `revisions` has the commits of a judge's pinned models."""
    return {
        "lastro": __version__,
        "settings": dict(settings),
        "models": list(models),
        **({"revisions": dict(revisions)} if revisions else {}),
        "seed": seed,
        "input_hash": f"sha256:{input_hash}",
    }


class RunWriter:
    """Writes a draft and moves it in at the end, so a broken run harms no earlier one.

    Whoever uses it holds the folder's lock.
    """

    def __init__(
        self, folder: Path, command: str, signed: Mapping[str, Any], overwrite: bool
    ) -> None:
        if not overwrite and _holds_other_work(folder, command, signed):
            raise InputError("errors.other_work").at(str(folder))
        self.folder = folder
        # Where the earlier run's exports went, if someone may have changed them.
        self.kept_exports: Path | None = None

    def __enter__(self) -> Self:
        self._names: list[str] = []
        with ExitStack() as stack:
            self._draft = stack.enter_context(draft_for(self.folder))
            self._files = stack.enter_context(ExitStack())
            self._results = self.open(RESULTS)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *raised: Any) -> None:
        self._stack.__exit__(*raised)

    def open(self, name: str) -> BinaryIO:
        """One more file of the run. `finish` closes it and moves it in with the others."""
        self._names.append(name)
        return self._files.enter_context((self._draft / name).open("wb", buffering=2**18))

    def write(self, lines: bytes) -> None:
        """Add lines to `results.jsonl`."""
        self._results.write(lines)

    def finish(self, summary: Mapping[str, Any], report: Iterable[str]) -> None:
        """Write the summary and the parts of the page, and move the run into its folder."""
        self.open(REPORT).writelines(map(str.encode, report))
        self._files.close()
        (self._draft / SUMMARY).write_bytes(
            msgspec.json.format(msgspec.json.encode(summary)) + b"\n"
        )
        self.folder.resolve().mkdir(exist_ok=True)
        if holds_a_run(self.folder):
            self._clear_the_earlier_run()
        elif any(not is_an_output(path) for path in self.folder.glob("[!.]*")):
            (self.folder / SHARED).touch()
        # A folder is a complete run only while it has a summary, so that goes first and comes last.
        (self.folder / SUMMARY).unlink(missing_ok=True)
        for name in (*self._names, SUMMARY):
            (self._draft / name).replace(self.folder / name)

    def _clear_the_earlier_run(self) -> None:
        """Remove what would pass for this run's own. Labels and a model's replies always stay."""
        if any(not self._is_unchanged(name) for name in (SUMMARY, RESULTS)):
            self.kept_exports = Exported(self.folder).retire()
        if ANSWERS not in self._names and is_an_output(self.folder / ANSWERS):
            (self.folder / ANSWERS).unlink()

    def _is_unchanged(self, name: str) -> bool:
        earlier = self.folder / name
        return earlier.is_file() and filecmp.cmp(earlier, self._draft / name, shallow=False)


def refuse_to_replace(input: Path, folder: Path, command: str) -> None:
    """Raise InputError if a run into the folder would write over its own input."""
    names = (RESULTS, REPORT, SUMMARY, *([ANSWERS] if command == "check" else []))
    if input.resolve() in (folder.resolve() / name for name in names):
        raise InputError("output.replaces_the_input").at(str(input))


class AnswerLines:
    """The lines of `answers.jsonl`, kept on disk until the run is written."""

    def __init__(self) -> None:
        self._lines = tempfile.SpooledTemporaryFile(2**20)  # noqa: SIM115

    def add(self, answer: AnswerResult) -> None:
        """Add one row's line."""
        keys = tuple(claim.key for claim in answer.claims)
        self._lines.write(
            msgspec.json.encode(AnswerLine(answer.id, answer.verdict, keys, answer.answer)) + b"\n"
        )

    def write_to(self, file: BinaryIO) -> None:
        """Copy all the lines into a file, and delete them here."""
        with self._lines:
            self._lines.seek(0)
            shutil.copyfileobj(self._lines, file)


class RunReader:
    """A finished run, named by its folder or by a file in it."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent if path.name in (RESULTS, REPORT, SUMMARY, ANSWERS) else path
        if not self.folder.exists():
            raise InputError("errors.no_such_folder").at(str(self.folder))
        if not all((self.folder / name).is_file() for name in (RESULTS, SUMMARY)):
            raise InputError("statistics.not_a_run").at(str(self.folder))
        self.summary = _read_summary(self.folder / SUMMARY)
        self.command: str = self.summary["command"]
        self.signature: dict[str, Any] = self.summary["signature"]
        self.title = str(self.summary.get("title") or self.folder.resolve().name)
        settings = self.signature.get("settings")
        lang = settings.get("lang") if isinstance(settings, dict) else None
        self.lang: str = lang if lang in LANGUAGES else DEFAULT_LANGUAGE

    def answers(self) -> Iterator[AnswerLine]:
        """A check's answers. A run that was stored without them has none."""
        if (self.folder / ANSWERS).is_file():
            yield from self.results(msgspec.json.Decoder(AnswerLine).decode, ANSWERS)

    def results(self, parse: Callable[[bytes], Parsed], name: str = RESULTS) -> Iterator[Parsed]:
        """Each line of one of the run's files, parsed. Raises InputError at a damaged one."""
        with (self.folder / name).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield parse(line)
                except (msgspec.DecodeError, ValueError, RecursionError) as error:
                    damaged = InputError("statistics.damaged", detail=error)
                    raise damaged.at(str(self.folder / name), number) from None

    def replace_report(self, report: Iterable[str]) -> None:
        """Write the parts of a new page, whole or not at all."""
        replace_file(self.folder / REPORT, map(str.encode, report))

    def digest(self) -> str:
        """The SHA-256 of `results.jsonl`."""
        with (self.folder / RESULTS).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def _read_summary(path: Path) -> dict[str, Any]:
    try:
        summary = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError("statistics.damaged", detail=error).at(str(path)) from None
    version = summary.get("format_version")
    if version is not None and version != FORMAT_VERSION:
        unknown = InputError("statistics.other_format", found=version, known=FORMAT_VERSION)
        raise unknown.at(str(path))
    signed = isinstance(summary.get("signature"), dict)
    if version is None or not signed or not isinstance(summary.get("command"), str):
        raise InputError("statistics.not_a_run").at(str(path.parent))
    return summary


def _holds_other_work(folder: Path, command: str, signed: Mapping[str, Any]) -> bool:
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return False
    try:
        earlier = json.loads((folder / SUMMARY).read_bytes())
        return bool(earlier["command"] != command or earlier["signature"] != signed)
    except (OSError, ValueError, KeyError, TypeError):
        return True
