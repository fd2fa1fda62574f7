"""Lastro for other programs: the page, the HTTP API and the MCP server."""
