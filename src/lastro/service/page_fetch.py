"""What the library and the judge hold, and their download from the page."""

import threading
from typing import Literal, NamedTuple

from lastro._errors import InputError
from lastro.corpus.index import Index
from lastro.library import Progress, fetch
from lastro.models.hub import has_the_extra
from lastro.report.words import Words
from lastro.service.drawing import draw
from lastro.service.limits import HttpRefusal
from lastro.service.setup import ServiceSetup
from lastro.service.streaming import Event, SendEvent

JudgeState = Literal["local", "named", "off", "missing", "needs_extra"]
_WHAT = {"library": (), "judge": ("judge",)}


class Holdings(NamedTuple):
    """A sentence on the library, the state of the judge, and what the page may offer."""

    library: str
    is_empty: bool
    can_fetch_library: bool
    judge: JudgeState
    judge_name: str | None


def holdings(setup: ServiceSetup, words: Words) -> Holdings:
    """What there is now. An index or a judge that an option names is not Lastro's to fetch."""
    resources = setup.resources()
    index, spec = resources.index, resources.judge
    try:
        library = _described(Index(index), words) if index else words.say("serve.library_empty")
    except InputError as error:
        library = error.explain(words.lang)
    judge: JudgeState
    if spec:
        judge = "local" if spec == "local" else "named"
    else:
        judge = "off" if setup.judge else "missing" if has_the_extra() else "needs_extra"
    return Holdings(library, index is None, setup.index is None, judge, spec)


def _described(index: Index, words: Words) -> str:
    held = index.contents()
    counts = {
        "statutes": len(held.statutes),
        "statements": sum(catalogue.count for catalogue in held.catalogues),
        "decisions": sum(court.count for court in held.decisions),
    }
    told = ", ".join(words.counted(f"serve.{name}", n) for name, n in counts.items() if n)
    oldest = words.date(held.fetched.oldest) if held.fetched else ""
    return words.say("serve.library_since" if oldest else "serve.library", held=told, date=oldest)


class PageFetch:
    """A job that fetches the official texts, or the judge."""

    def __init__(self, what: str, words: Words) -> None:
        if what not in _WHAT:
            raise HttpRefusal(404, "serve.no_such_call")
        self._what, self._words, self._cancel = _WHAT[what], words, threading.Event()

    def run(self, tell: SendEvent) -> Event:
        """Fetch, and return the HTML that says what became of each source."""
        words = self._words

        def progress(at: Progress) -> None:
            megabytes = words.decimal(at.received / 1e6, 1)
            key = "serve.at_fetch_judge" if self._what else "serve.at_fetch"
            said = words.say(key, name=at.name, step=at.step, steps=at.steps, megabytes=megabytes)
            part = min(at.received / at.size, 1) if at.size else 0
            tell(Event(said, (at.step - 1 + part) / at.steps))

        outcomes = fetch(self._what, progress=progress, cancel=self._cancel, lang=words.lang)
        return Event(html=draw("fetched.html", words, outcomes=outcomes))

    def cancel(self) -> None:
        """Stop. What has arrived is kept, for the next fetch to go on from."""
        self._cancel.set()
