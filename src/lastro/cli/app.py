"""The `lastro` command."""

import io
import signal
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from lastro._version import __version__

app = typer.Typer(
    help="Check whether a model's answer is backed by its sources, and see what went wrong.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS = "demo check facts index grade questions run prompts review agree compare report schema"
for name in _COMMANDS.split():
    if find_spec(f"lastro.cli.{name}"):
        app.command()(getattr(import_module(f"lastro.cli.{name}"), name))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lastro {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy console has no Devanagari.
    # An exit, unlike a death, removes the draft of a run.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    app(prog_name="lastro")
