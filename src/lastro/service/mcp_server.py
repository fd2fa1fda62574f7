"""The tools as a Model Context Protocol server, described in the user's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field, SkipValidation, TypeAdapter, WithJsonSchema

from lastro._errors import InputError
from lastro._version import __version__
from lastro.languages import message
from lastro.service.look_up import Found
from lastro.service.look_up_subjects import Kind
from lastro.service.mcp_results import Checked
from lastro.service.mcp_tools import LIMITS, Tools

_MOST_ENTRIES = 20
# Unless an argument is typed as `str` alone, the SDK decodes a string that looks like JSON, and a
# source must stay as it was written. The `Checker` validates the passages.
_Context = Annotated[
    str,
    SkipValidation,
    WithJsonSchema(TypeAdapter(str | list[str | dict[str, Any]] | None).json_schema()),
]


def mcp_server(tools: Tools) -> MCPServer:
    """A server whose `run()` speaks on standard input and output until the input ends."""

    def say(key: str) -> str:
        return message(tools.lang, f"mcp.{key}")

    def about(name: str) -> Any:
        limit = message(tools.lang, "mcp.at_most", limit=LIMITS[name]) if name in LIMITS else ""
        return Field(description=f"{say(f'argument_{name}')} {limit}".strip())

    def check_answer(
        answer: Annotated[str, about("answer")],
        context: Annotated[_Context, about("context")] = "",
        question: Annotated[str | None, about("question")] = None,
        source: Annotated[list[str] | str | None, about("source")] = None,
    ) -> Checked:
        with _as_a_tool_error(tools.lang):
            names = [source] if isinstance(source, str) else source
            return tools.check_answer(answer, context, question, names)

    def check_legal_citations(text: Annotated[str, about("text")]) -> Checked:
        with _as_a_tool_error(tools.lang):
            return tools.check_legal_citations(text)

    def look_up(
        query: Annotated[str, about("query")],
        within: Annotated[str | None, about("within")] = None,
        kind: Annotated[Kind | None, about("kind")] = None,
        limit: Annotated[int, about("limit"), Field(ge=1, le=_MOST_ENTRIES)] = 5,
    ) -> Found:
        with _as_a_tool_error(tools.lang):
            return tools.look_up(query, within, kind, limit)

    # At INFO the SDK logs each tool error, and those may quote what the user wrote.
    server: MCPServer = MCPServer(
        "lastro", version=__version__, instructions=say("instructions"), log_level="WARNING"
    )
    for tool in (check_answer, check_legal_citations, look_up):
        server.add_tool(
            tool,
            title=say(f"title_{tool.__name__}"),
            description=say(f"tool_{tool.__name__}"),
            annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False),
            structured_output=True,
        )
    return server


@contextmanager
def _as_a_tool_error(lang: str) -> Iterator[None]:
    """The SDK hides from the assistant the reason of any other exception."""
    try:
        yield
    except InputError as error:
        raise ToolError(error.explain(lang)) from None
