"""Fetch each source in turn. One that fails changes nothing, and stops no other."""

import shlex
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from lastro._errors import InputError
from lastro._home import home, judge_record, library_path
from lastro.corpus.index import Index
from lastro.corpus.writing import writing
from lastro.files.fields import known_language
from lastro.languages import message
from lastro.library.names import JUDGE, default_sources, sources_named
from lastro.library.sources import OfficialSource
from lastro.library.types import Cancelled, FetchOutcome, Progress, Status
from lastro.library.web import Watch, Web

# A source that gives under this share of the texts that it gave before was cut short, or misread.
_FEWEST_KEPT = 0.9
_SECONDS_BETWEEN_TRIES = 0.2


def fetch(
    what: Sequence[str] = (),
    *,
    progress: Callable[[Progress], None] = lambda _: None,
    cancel: threading.Event | None = None,
    lang: str = "en",
) -> list[FetchOutcome]:
    """Download official texts into the library, or the judge, and give an outcome for each source.

    `what` holds names as `lastro fetch` takes them; with none, it gets the main texts. An unknown
    name raises InputError before anything is downloaded. Setting `cancel` stops the work.
    """
    sources = planned([what] if isinstance(what, str) else what)
    return list(outcomes(sources, library_path(), progress, cancel, known_language(lang)))


def planned(what: Sequence[str]) -> list[OfficialSource | None]:
    """The sources that some names stand for, once each. None is the judge."""
    if not what:
        named: Sequence[OfficialSource | None] = default_sources(_held(library_path()))
    else:
        each = ([None] if name.lower() == JUDGE else sources_named(name) for name in what)
        named = [source for sources in each for source in sources]
    return list({source.name if source else JUDGE: source for source in named}.values())


def outcomes(
    sources: Sequence[OfficialSource | None],
    index: Path,
    progress: Callable[[Progress], None],
    cancel: threading.Event | None,
    lang: str,
) -> Iterator[FetchOutcome]:
    """Fetch sources into an index, and yield the outcome of each as it ends."""
    with closing(Web(home() / "downloads", cancel or threading.Event())) as web:
        for step, source in enumerate(sources, 1):
            name = source.name if source else JUDGE
            report = partial(_report_progress, progress, name, step, len(sources))
            try:
                web.wait(0)
                report(0, None)
                if source:
                    status, said = _fetch_source(source, index, web, report, lang)
                else:
                    status, said = _fetch_the_judge(web, report, lang)
            except Cancelled:
                status, said = "cancelled", message(lang, "fetch.cancelled")
            except InputError as error:
                status, said = "failed", error.explain(lang)
            except OSError as error:
                place, cause = error.filename or home(), error.strerror or error
                reason = message(lang, "errors.system", file=place, reason=cause)
                status, said = "failed", message(lang, "fetch.not_stored", reason=reason)
            yield FetchOutcome(name, status, said)


def _report_progress(
    progress: Callable[[Progress], None],
    name: str,
    step: int,
    steps: int,
    received: int,
    size: int | None,
) -> None:
    progress(Progress(name, step, steps, received, size))


def _fetch_source(
    source: OfficialSource, index: Path, web: Web, watch: Watch, lang: str
) -> tuple[Status, str]:
    with _fetch_lock(web):
        held = _held(index).get(source.name, 0)
        try:
            pages = source.read(web, watch)
            count = len({record.label for page in pages for record in page.records})
            if source.is_revised and count < _FEWEST_KEPT * held:
                raise InputError("fetch.shrunk", count=count, held=held)
        except InputError as error:
            return "failed", _manual_instructions(source, index, error, lang)
        web.wait(0)
        with writing(index) as writer:
            before = writer.digest
            downloads = {page.copy.download(): page.records for page in pages}
            writer.replace_source(source.name, downloads, source.is_revised)
        for page in pages:
            page.copy.update(is_stored=True)
    status: Status = "unchanged" if writer.digest == before else "fetched"
    return status, message(lang, f"fetch.{status}", count=count)


def _fetch_the_judge(web: Web, watch: Watch, lang: str) -> tuple[Status, str]:
    from lastro.models.fetched import Pin
    from lastro.models.fetching import fetch_judge
    from lastro.models.hub import PINS

    sizes = [sum(pin.files.values()) for pin in PINS.values()]
    caller = threading.current_thread()

    def report(pin: Pin, received: int) -> None:
        watch(sum(sizes[: list(PINS).index(pin.name)]) + received, sum(sizes))
        if threading.current_thread() is caller:  # The client's own threads cannot be stopped.
            web.wait(0)

    status: Status = "fetched" if fetch_judge(report) else "unchanged"
    ready = message(lang, "fetch.judge_ready", path=judge_record().parent)
    return status, f"{ready} {message(lang, 'fetch.licences')}"


@contextmanager
def _fetch_lock(web: Web) -> Iterator[None]:
    """Two fetches would write the same copies. The later one waits, and can be cancelled."""
    home().mkdir(parents=True, exist_ok=True)
    lock = FileLock(home() / "fetch.lock")
    while not lock.is_locked:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            web.wait(_SECONDS_BETWEEN_TRIES)
    try:
        yield
    finally:
        lock.release()


def _held(index: Path) -> dict[str, int]:
    return Index(index).sources() if index.is_file() and index.stat().st_size else {}


def _manual_instructions(source: OfficialSource, index: Path, error: InputError, lang: str) -> str:
    # Double quotes suit the shells of Windows too.
    path = str(index) if shlex.quote(str(index)) == str(index) else f'"{index}"'
    return message(
        lang,
        "fetch.by_hand_from_list" if source.is_a_list else "fetch.by_hand",
        reason=error.reason(lang),
        url=source.url,
        file=source.file,
        command=f"lastro index {source.file} -o {path}",
    )
