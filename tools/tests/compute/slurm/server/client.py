"""The SDK's own client, made synchronous, that holds every exchange to the family's rules."""

import json
import os
import time
from contextlib import contextmanager, suppress

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from computespec.kit.base.files import json_bytes
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from support import COMPUTESPEC

SERVE = [*COMPUTESPEC, "slurm", "serve"]
# Every call reads the scheduler anew, and at once.
UNHURRIED = ["--reuse", "0", "--rate", "1000"]
PATIENCE = 300


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return value


def assert_valid(call):
    tree = Memory({"/call.json": json_bytes({"schema": "slurm-read/1", **call})})
    result = examine(installed().family("slurm-read"), tree, "/call.json").result
    assert result["diagnostics"] == [], call


class Refused(Exception):
    def __init__(self, refusal):
        super().__init__(f"{refusal['error']}: {refusal['message']}")


class Session:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def call(self, tool, arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        body = result.structured_content
        assert [json.loads(block.text) for block in result.content] == [body]
        outcome = "refusal" if result.is_error else "answer"
        assert_valid({"tool": tool, "arguments": arguments, outcome: body})
        if result.is_error:
            raise Refused(body)
        return body

    def read(self, action, jobid=None, **arguments):
        named = {} if jobid is None else {"jobid": jobid}
        return self.call(
            "slurm_read", {"cluster": "testbed", "action": action, **named, **arguments}
        )

    def snapshot(self):
        """A live status, however many tries a short time-out needs on a busy machine."""

        def status():
            with suppress(Refused):
                return self.read("status")
            return None

        # The server's own first snapshot must be over, or it could replace this one later.
        with suppress(Refused):
            self.read("status", source="mirror")
        return eventually(status, "a live status")


@contextmanager
def connected(command, environment, **options):
    server = StdioServerParameters(
        command=command[0], args=command[1:], env={**os.environ, **environment}
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **options)) as client,
    ):
        yield Session(portal, client)
