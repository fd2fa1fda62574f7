"""The `lastro` command."""

import gc
import io
import signal
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from lastro._version import __version__
from lastro.cli import options
from lastro.cli.help import TranslatedCommand, TranslatedGroup
from lastro.languages import LANGUAGES

# Each is the function of that name in the module of that name.
_COMMANDS = (
    "demo",
    "fetch",
    "serve",
    "check",
    "facts",
    "index",
    "grade",
    "questions",
    "run",
    "prompts",
    "review",
    "agree",
    "compare",
    "report",
    "schema",
    "mcp",
)
# Python looks for cycles after every 700 new objects, and we make many that last. The older
# generations are still searched often, as a parsed source is a cycle.
_COLLECTOR_THRESHOLDS = (30_000, 2, 2)


class _Commands(TranslatedGroup):
    """Builds a command when it is named. Building all would slow every start."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A misspelt name is compared with them all.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            if name not in self.commands:
                alone = typer.Typer(add_completion=False, rich_markup_mode=None)
                function = getattr(import_module(f"lastro.cli.{name}"), name)
                alone.command(cls=TranslatedCommand)(function)
                self.add_command(typer.main.get_command(alone))
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """A `--lang` before a command is that command's, unless it is given its own."""
        name, command, rest = super().resolve_command(ctx, args)
        lang = ctx.params.get("lang")
        return name, command, ["--lang", lang, *rest] if lang else rest


app = typer.Typer(
    cls=_Commands,
    help="Check whether a model's answer is backed by its sources, and see what went wrong.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lastro {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(LANGUAGES),
            callback=options.language_code,
            help="Language of help, messages and reports. Default: LASTRO_LANG, or en.",
        ),
    ] = None,
) -> None:
    pass


def main() -> None:
    """Run the command on the process's arguments, and exit with its code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy console has no Devanagari.
    # An exit, unlike a death, removes the draft of a run.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
    try:
        app(prog_name="lastro")
    finally:
        gc.freeze()  # The process is ending, and its memory need not be searched first.
