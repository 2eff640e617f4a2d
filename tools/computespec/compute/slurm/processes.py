"""Runs a program so that nothing it starts outlives its use."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from subprocess import PIPE

import anyio
from anyio.abc import Process

from computespec.kit.base.processes import kill_group

# How long the pipes of a killed program may take to close.
_CLOSING_SECONDS = 1


@asynccontextmanager
async def process_group(
    words: Sequence[str], *, stdin: int = PIPE, environment: Mapping[str, str] | None = None
) -> AsyncIterator[Process]:
    """The whole group ends with the block, since programs are often wrapped in scripts."""
    process = await anyio.open_process(words, stdin=stdin, env=environment, start_new_session=True)
    try:
        yield process
    finally:
        kill_group(process.pid)
        with anyio.move_on_after(_CLOSING_SECONDS, shield=True):
            await process.aclose()
