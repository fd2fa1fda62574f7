"""`lastro mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import model_options, options


def mcp(
    index: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The index to look in. Default: the library of `lastro fetch`."
        ),
    ] = None,
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The files for an answer that comes with no context."),
    ] = None,
    judge: model_options.Judge = None,
    base_url: model_options.BaseUrl = None,
    lang: options.Lang = "en",
) -> None:
    """Let an assistant check its draft and look up the law, over MCP on stdin and stdout."""
    with options.errors_explained(lang):
        try:
            from lastro.service.mcp_server import mcp_server
        except ModuleNotFoundError:
            raise InputError("models.needs_extra", what="lastro mcp", extra="mcp") from None
        from lastro.service.mcp_tools import Tools

        tools = Tools(index=index, sources=sources, judge=judge, base_url=base_url, lang=lang)
        mcp_server(tools).run()
