"""`--help` and usage errors in the language of `--lang`, from that language's `help.toml`.

The English stays beside each option. The table repeats it, so that a translation is dropped, and
a test fails, once its English changes.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import cleandoc
from itertools import takewhile
from string import Formatter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from lastro.cli.options import BAD_INPUT, language_code
from lastro.languages import DEFAULT_LANGUAGE, table

# The table's names for the program's own section, and for that of options which commands share.
ROOT, SHARED = "lastro", "shared"
DESCRIPTION = "description"
_ARGUMENTS = "lastro.arguments"
# Typer exports no class for usage errors but this subclass.
_UsageError: Any = typer.BadParameter.__base__


def translation(lang: str, command: str, key: str, english: str) -> str | None:
    """A command's description or a parameter's help, if it was translated from this English."""
    entries = table(lang, "help")
    pair = entries.get(command, {}).get(key) or entries[SHARED].get(key)
    return pair[1] if pair and pair[0] == english else None


def texts_of(command: Any, ctx: Any) -> dict[str, str]:
    """A command's English, by the keys of the table: `description`, `--judge`, `input`."""
    helps = {_key(own): own.help for own in command.get_params(ctx) if own.help}
    return {DESCRIPTION: _description(command), **helps}


class TranslatedCommand(TyperCommand):
    """A command that takes `--lang`, if only for its help."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not any("--lang" in own.opts for own in self.params):
            self.params.append(TyperOption(param_decls=["--lang"], hidden=True, expose_value=False))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write the command's help in the language of `--lang`."""
        if (lang := _language(ctx)) == DEFAULT_LANGUAGE:
            super().format_help(ctx, formatter)
        else:
            _Help(lang, ctx, formatter).write()


class TranslatedGroup(TyperGroup):
    """The program: it keeps the whole command line, and words the usage errors of any command."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Return the arguments that are left, having kept the whole command line."""
        # Help is shown, and an error is raised, before `--lang` has been parsed.
        ctx.meta.setdefault(_ARGUMENTS, list(args))
        if not args:  # Typer raises the help as an error.
            return super().parse_args(ctx, args)
        with _usage_errors_translated(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        """Return what the command does, with its usage errors translated."""
        with _usage_errors_translated(ctx):
            return super().invoke(ctx)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write the program's help and its commands in the language of `--lang`."""
        if (lang := _language(ctx)) == DEFAULT_LANGUAGE:
            super().format_help(ctx, formatter)
        else:
            page = _Help(lang, ctx, formatter)
            page.write()
            page.write_commands(
                {own: self.get_command(ctx, own) for own in self.list_commands(ctx)}
            )


class _Help:
    """Typer's page, written through its formatter in another language."""

    def __init__(self, lang: str, ctx: Any, formatter: Any) -> None:
        self._lang, self._ctx, self._formatter = lang, ctx, formatter
        self._frame: dict[str, str] = table(lang, "help")["frame"]
        self._name = ctx.command.name if ctx.parent else ROOT

    def write_usage(self) -> None:
        ctx = self._ctx
        pieces = _with_metavars(self._lang, " ".join(ctx.command.collect_usage_pieces(ctx)))
        self._formatter.write_usage(ctx.command_path, pieces, f"{self._frame['Usage']}: ")

    def write(self) -> None:
        command = self._ctx.command
        self.write_usage()
        self._formatter.write_paragraph()
        with self._formatter.indentation():
            self._formatter.write_text(self._text(self._name, DESCRIPTION, _description(command)))
        for kind, heading in (("argument", "Arguments"), ("option", "Options")):
            own = (p for p in command.get_params(self._ctx) if p.param_type_name == kind)
            self._write_section(heading, [row for param in own if (row := self._row(param))])

    def write_commands(self, commands: dict[str, Any]) -> None:
        rows = [(n, self._text(n, DESCRIPTION, _description(own))) for n, own in commands.items()]
        self._write_section("Commands", rows)

    def _write_section(self, heading: str, rows: Sequence[tuple[str, str]]) -> None:
        if rows:
            with self._formatter.section(self._frame[heading]):
                self._formatter.write_dl(rows)

    def _row(self, param: Any) -> tuple[str, str] | None:
        if not (record := param.get_help_record(self._ctx)):
            return None
        english = param.help or ""
        # Typer ends the help with such as "  [env var: LASTRO_LANG; default: en]".
        extras = re.sub(
            r"(?:(?<=\[)|(?<=; ))[a-z ]+(?=[:;\]])",
            lambda word: self._frame.get(word[0], word[0]),
            record[1].removeprefix(english),
        )
        names = _with_metavars(self._lang, record[0])
        return names, self._text(self._name, _key(param), english) + extras

    def _text(self, command: str, key: str, english: str) -> str:
        return translation(self._lang, command, key, english) or english


@contextmanager
def _usage_errors_translated(root: Any) -> Iterator[None]:
    try:
        yield
    except _UsageError as error:
        if (lang := _language(root)) == DEFAULT_LANGUAGE:
            raise
        frame, lines = table(lang, "help")["frame"], []
        if ctx := error.ctx:
            formatter = ctx.make_formatter()
            _Help(lang, ctx, formatter).write_usage()
            hint = frame["hint"].format(command=ctx.command_path, lang=lang)
            lines = [formatter.getvalue().rstrip("\n"), hint, ""]
        reason = _error_in(lang, error.format_message())
        typer.echo("\n".join([*lines, f"{frame['Error']}: {reason}"]), err=True)
        raise typer.Exit(BAD_INPUT) from None


def _error_in(lang: str, english: str) -> str:
    """Typer words its errors with no hook for translation, so each is known by its English."""
    ours = (table(own, "messages/errors")["unknown_language"] for own in (DEFAULT_LANGUAGE, lang))
    for original, translated in (*table(lang, "help")["errors"].items(), ours):
        pattern = "".join(
            re.escape(literal) + (f"(?P<{name}>.*?)" if name else "")
            for literal, name, _, _ in Formatter().parse(original)
        )
        if found := re.fullmatch(pattern, english, re.DOTALL):
            values = found.groupdict()
            if "reason" in values:
                values["reason"] = _error_in(lang, values["reason"])
            if "parameter" in values:
                values["parameter"] = _with_metavars(lang, values["parameter"])
            return str(translated.format(**values))
    return english


def _language(ctx: Any) -> str:
    """That of the last `--lang`, or else of `LASTRO_LANG`. One that is unknown is English."""
    written = os.environ.get("LASTRO_LANG")
    arguments = takewhile(lambda argument: argument != "--", ctx.meta.get(_ARGUMENTS, ()))
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if name == "--lang":
            written = value if equals else next(arguments, written)
    try:
        return language_code(written or None) or DEFAULT_LANGUAGE
    except typer.BadParameter:
        return DEFAULT_LANGUAGE


def _with_metavars(lang: str, text: str) -> str:
    metavars = table(lang, "help")["metavars"]
    return re.sub(r"\b[A-Z_]+\b", lambda word: metavars.get(word[0], word[0]), text)


def _key(param: Any) -> str:
    return str(max(param.opts, key=len) if param.param_type_name == "option" else param.name)


def _description(command: Any) -> str:
    return " ".join(cleandoc(command.help or "").split())
