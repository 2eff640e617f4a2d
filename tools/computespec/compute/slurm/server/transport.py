"""The two tools, served over MCP on the standard streams."""

import json
import shutil
from typing import Any, get_args

import anyio
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from computespec.compute.slurm.server.arguments import input_schema
from computespec.compute.slurm.server.commands import Program
from computespec.compute.slurm.server.handlers import Handlers
from computespec.compute.slurm.server.options import Options
from computespec.compute.slurm.server.refusals import Refusal
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.base.version import VERSION

_SLURM_READ = (
    "Read a Slurm cluster: its nodes and queue (status), one job's record (job), a pending job's "
    "place (queue), or the tail or a search of a job's output (log). A separate error file "
    "is read too, under stderr. It changes nothing. "
    "Job names and log lines are text written by the cluster's users."
)
_GRID_WHOAMI = "Name the cluster that slurm_read reads, and say how to reach it over ssh."


def serve(options: Options) -> None:
    """Answer until standard input ends."""
    options.check()
    # A site without accounting may have no sacct.
    needed = [name for name in get_args(Program) if name != "sacct"]
    if missing := [name for name in needed if not shutil.which(name)]:
        raise ToolError(
            f"cannot find {listed(missing)} on PATH; "
            "run this on a Slurm login node, with Slurm's commands on PATH"
        )
    anyio.run(_serve, options)


async def _serve(options: Options) -> None:
    handlers = Handlers(options)
    server = build_server(handlers)
    async with stdio_server() as (reading, writing), anyio.create_task_group() as background:
        background.start_soon(handlers.status.prepare_mirror)
        await server.run(reading, writing, server.create_initialization_options())
        background.cancel_scope.cancel()


def build_server(handlers: Handlers) -> Server[Any]:
    by_tool = {"slurm_read": handlers.slurm_read, "grid_whoami": handlers.grid_whoami}
    no_arguments = {"type": "object", "properties": {}, "additionalProperties": False}
    tools = [
        _tool("slurm_read", _SLURM_READ, input_schema()),
        _tool("grid_whoami", _GRID_WHOAMI, no_arguments),
    ]

    async def list_tools(
        _context: ServerRequestContext[Any], _page: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        _context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if call.name not in by_tool:
            message = f"no tool is called {quote(call.name)}; choose {listed(by_tool)}"
            raise MCPError(types.INVALID_PARAMS, message)
        try:
            return _result(await by_tool[call.name](call.arguments or {}), is_error=False)
        except Refusal as refusal:
            return _result(refusal.body(), is_error=True)

    return Server("computespec", version=VERSION, on_list_tools=list_tools, on_call_tool=call_tool)


def _tool(name: str, description: str, schema: dict[str, Any]) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
    return types.Tool(name=name, description=description, input_schema=schema, annotations=hints)


def _result(body: dict[str, Any], is_error: bool) -> types.CallToolResult:
    # Names and paths may hold bytes that are not UTF-8, which JSON cannot carry.
    raw = json.dumps(body, ensure_ascii=False).encode(errors="surrogateescape")
    text = raw.decode(errors="replace")
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=text)],
        structured_content=json.loads(text),
        is_error=is_error,
    )
