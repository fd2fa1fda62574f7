"""`lastro fetch`."""

from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options


def fetch(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT...]", help="judge: the local judge's models, 1.4 GB. Default: all."
        ),
    ] = None,
    lang: options.Lang = "en",
) -> None:
    """Download the local judge into Lastro's home, and make it the default."""
    with options.errors_explained(lang):
        names = dict.fromkeys(name.lower() for name in what or _FETCHERS)
        if unknown := [name for name in names if name not in _FETCHERS]:
            raise InputError("fetch.unknown", name=unknown[0], known=", ".join(_FETCHERS))
        for name in names:
            _FETCHERS[name](lang)


def _fetch_the_judge(lang: str) -> None:
    from lastro.models.fetched import Pin
    from lastro.models.fetching import fetch_judge
    from lastro.report.terminal import Terminal

    terminal, progress = Terminal(lang), Terminal(lang, to_stderr=True)
    say = terminal.words.say

    def announce(pin: Pin) -> None:
        size = sum(pin.files[name] for name in pin.missing())
        progress.line(say("fetch.fetching", name=pin.name, megabytes=max(1, round(size / 1e6))))

    folder = fetch_judge(announce)
    terminal.line(say("fetch.judge_ready", path=folder))
    terminal.line((say("fetch.licences"), "dim"))


_FETCHERS = {"judge": _fetch_the_judge}
