"""Options that say where a command's rows are worked on."""

from typing import Annotated

import typer

Jobs = Annotated[
    int | None,
    typer.Option(
        "-j",
        "--jobs",
        metavar="N",
        min=1,
        max=1024,
        help="Processes to use. Default: all cores, for a large input.",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")
]
