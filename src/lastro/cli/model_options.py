"""Options of the commands that ask a model."""

from pathlib import Path
from typing import Annotated

import typer

_JUDGES = (
    "local, hf:NAME, openai:NAME, anthropic:NAME or none. "
    "Default: local after `lastro fetch judge`, else none."
)
Judge = Annotated[
    str | None, typer.Option(metavar="SPEC", help=f"A model that reads the meaning: {_JUDGES}")
]
TranslationJudge = Annotated[
    str | None,
    typer.Option(metavar="SPEC", help=f"A model that settles possible translations: {_JUDGES}"),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="The model's server, such as http://localhost:11434/v1 for Ollama."
    ),
]
CacheFile = Annotated[
    Path | None,
    typer.Option(
        "--cache", metavar="FILE", help="Where replies are saved. Default: ~/.cache/lastro."
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="For each reply of a server, retries included. Default: 180; for a judge, 90.",
    ),
]
Concurrency = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=256, help="Calls in flight, or prompts a batch for hf:."),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Count the calls and tokens, and spend none.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="Settles every choice made by chance.")]
