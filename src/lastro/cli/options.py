"""Options that several commands share, and how errors end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.languages import DEFAULT_LANGUAGE, LANGUAGES, message

GATE_FAILED, BAD_INPUT, CALL_FAILED = 1, 2, 3


def language_code(written: str | None) -> str | None:
    """Return the code of the language that an option names, or None if it was not given."""
    if written is None:
        return None
    from lastro.files.fields import known_language

    try:
        return known_language(written)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


_CODES = "|".join(LANGUAGES)
Out = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="RUN", help="Write results, summary and report to this folder."
    ),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace other work in the RUN folder.")
]
Json = Annotated[
    bool, typer.Option("--json", help="Print the results as JSON lines, not the summary.")
]
Gates = Annotated[
    list[str] | None,
    typer.Option(
        "--gate",
        metavar="CONDITION",
        help="Exit 1 unless it holds, as in 'verdicts.unsupported<=0.02'. Repeatable.",
    ),
]
By = Annotated[
    list[str] | None,
    typer.Option(
        "--by", metavar="FIELD", help="Give the figures for each value of FIELD too. Repeatable."
    ),
]
Map = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="FIELD=COLUMN",
        help="The column that holds a field, if Lastro does not know its name. Repeatable.",
    ),
]
Replies = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Take the answers from a batch's output, whose `custom_id` is the id."
    ),
]
KeepGoing = Annotated[
    bool,
    typer.Option("--keep-going", help="Record a bad row as an error, and go on with the rest."),
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar=_CODES,
        callback=language_code,
        help="How to read 1.234 and 03/07/2019. Default: by the text.",
    ),
]
RunsLang = Annotated[
    str | None,
    typer.Option(
        metavar=_CODES,
        callback=language_code,
        envvar="LASTRO_LANG",
        help="Language of messages and reports. Default: the run's.",
    ),
]
Lang = Annotated[
    str,
    typer.Option(
        metavar=_CODES,
        callback=language_code,
        envvar="LASTRO_LANG",
        help="Language of messages and reports.",
    ),
]


@contextmanager
def errors_explained(lang: str = DEFAULT_LANGUAGE) -> Iterator[None]:
    """Bad input ends in a message and exit 2, never in a traceback."""
    from lastro.report.terminal import print_error

    try:
        yield
    except InputError as error:
        print_error(error.explain(lang))
        raise typer.Exit(BAD_INPUT) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = error.strerror or str(error)
        print_error(message(lang, "errors.system", file=error.filename or "lastro", reason=reason))
        raise typer.Exit(BAD_INPUT) from None
