"""`lastro prompts`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def prompts(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the copies.")],
    lang: options.Lang = "en",
) -> None:
    """Copy the built-in prompt templates, to edit and pass to --prompt."""
    from lastro.experiments.prompts import built_in_templates
    from lastro.files.disk import locked, replace_file
    from lastro.languages import message
    from lastro.report.terminal import Terminal

    with options.errors_explained(lang), locked(folder):
        for name, text in sorted(built_in_templates().items()):
            path = folder / name
            kept = path.exists()  # It may hold the user's edits.
            if not kept:
                replace_file(path, text.encode())
            Terminal(lang).line(
                message(lang, "run.template_kept", path=path) if kept else str(path)
            )
