"""`lastro serve`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import model_options, options


def serve(
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: 8765, or else a free one."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on. Default: this machine only.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that clients call it by. Repeatable."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the page's address, and open no browser.")
    ] = False,
    index: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="An index of decisions. Default: the library."),
    ] = None,
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder of files that rows name in `source`."),
    ] = None,
    judge: model_options.Judge = None,
    base_url: model_options.BaseUrl = None,
    lang: options.Lang = "en",
) -> None:
    """Open a page to paste an answer into, and serve the HTTP API."""
    import os
    import sys
    import webbrowser
    from threading import Thread

    from lastro.report.terminal import Terminal

    terminal = Terminal(lang)
    say = terminal.words.say
    token = os.environ.get("LASTRO_TOKEN", "").strip()

    def on_ready(page: str, made_token: str | None, is_private: bool) -> None:
        terminal.line(say("serve.serving"))
        terminal.line((page, "bold"))
        told = say("serve.token_made", token=made_token) if made_token else say("serve.token_given")
        terminal.line((told, "dim"))
        if not is_private:
            terminal.line((say("serve.exposed"), "yellow"))
        sys.stdout.flush()
        if not no_browser:  # A browser in the terminal would not return before the page had loaded.
            Thread(target=webbrowser.open, args=(page,), daemon=True).start()

    with options.errors_explained(lang):
        try:
            from lastro.service.app import serve_until_stopped
        except ModuleNotFoundError:
            raise InputError("models.needs_extra", what="lastro serve", extra="serve") from None
        from lastro.service.setup import ServiceSetup

        setup = ServiceSetup(index, sources, judge, base_url, lang)
        serve_until_stopped(setup, host, port, allow_host or (), token, on_ready)
