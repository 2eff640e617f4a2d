"""The one place that starts a program or waits on a file system, always with a time-out."""

import os
import secrets
import subprocess
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Literal, TypeVar

import anyio
from anyio.abc import ByteReceiveStream

from computespec.compute.slurm.processes import process_group
from computespec.compute.slurm.server.options import DEFAULT_RATE
from computespec.compute.slurm.server.refusals import ClusterUnavailable
from computespec.compute.slurm.server.sharing import RateLimit, Shared
from computespec.kit.base.text import printable

Program = Literal["sinfo", "squeue", "scontrol", "sacct"]
Row = dict[str, str]
T = TypeVar("T")

LARGEST_OUTPUT = 256 * 1024 * 1024
LONGEST_COMPLAINT = 300
# These say where the scheduler is and who asks. Slurm's other variables filter or restyle output.
_KEPT = ("SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_JWT", "SLURM_SACK_KEY", "SLURM_SACK_SOCKET")
_DROPPED = ("SLURM_", "SINFO_", "SQUEUE_", "SCONTROL_", "SACCT_")


class CommandFailed(ClusterUnavailable):
    """The program ended by itself, with a complaint."""


class Commands:
    """Runs Slurm's commands. Calls that need the same one at the same time share a run of it."""

    def __init__(self, timeout: float, per_second: float = DEFAULT_RATE) -> None:
        self.timeout = timeout
        self._environment = _environment()
        self._limit = RateLimit(per_second, timeout)
        self._texts, self._tables = Shared[str](), Shared[list[Row]]()

    async def run(self, program: Program, *options: str) -> str:
        """What the program prints. Bytes that are not UTF-8 survive as they do in file names."""
        return await self._texts.get((program, options), lambda: self._in_turn(program, *options))

    async def table(self, program: Program, fields: tuple[str, ...], *options: str) -> list[Row]:
        """Rows by field name, of this cluster alone even where it is one of a federation."""
        key = program, fields, options
        return await self._tables.get(key, lambda: self._table(program, fields, *options))

    async def _in_turn(self, program: Program, *options: str) -> str:
        async with self._limit.turn():
            return await self._run(program, *options)

    async def _run(self, program: Program, *options: str) -> str:
        output, complaint = bytearray(), bytearray()
        starting = process_group(
            [program, *options], stdin=subprocess.DEVNULL, environment=self._environment
        )
        ended = False
        try:
            async with starting as process:
                with anyio.move_on_after(self.timeout) as waiting:
                    async with anyio.create_task_group() as group:
                        group.start_soon(_collect, process.stdout, output, waiting)
                        group.start_soon(_collect, process.stderr, complaint, waiting)
                    await process.wait()
                    ended = True
        except OSError as error:
            raise ClusterUnavailable(f"{program} cannot be started: {error.strerror}") from None
        if max(len(output), len(complaint)) > LARGEST_OUTPUT:
            raise ClusterUnavailable(f"{program} printed more than {LARGEST_OUTPUT:,} bytes")
        if not ended:
            raise ClusterUnavailable(f"{program} did not answer within {self.timeout:g} s")
        if process.returncode:
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            cause = printable(last[:LONGEST_COMPLAINT]) or f"exit status {process.returncode}"
            raise CommandFailed(f"{program} failed: {cause}")
        return os.fsdecode(bytes(output))

    async def _table(self, program: Program, fields: Sequence[str], *options: str) -> list[Row]:
        """Ask for a table whose cells end in a fresh random mark, which no job can hold."""
        mark = f"|{secrets.token_hex(8)}|"
        if program == "sacct":
            layout = ["--parsable", f"--delimiter={mark}", f"--format={','.join(fields)}"]
        else:
            layout = ["--Format=" + ",".join(f"{field}:{mark}" for field in fields)]
        text = await self._in_turn(program, "--local", "--noheader", *layout, *options)
        try:
            return split_table(text, mark, fields)
        except ValueError:
            raise ClusterUnavailable(f"{program} did not print the table asked for") from None

    async def on_disk(self, what: str, work: Callable[[threading.Event], T]) -> T:
        """The result of `work`, which is told through its event when nobody waits any more."""
        abandoned = threading.Event()
        outcome: Future[T] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(work(abandoned))
            except Exception as error:
                outcome.set_exception(error)

        # A daemon thread, since one stuck on a dead mount must not keep the server from ending.
        worker = threading.Thread(target=attempt, daemon=True)
        worker.start()
        try:
            await anyio.to_thread.run_sync(worker.join, self.timeout, abandon_on_cancel=True)
            if not outcome.done():
                raise ClusterUnavailable(f"{what} took more than {self.timeout:g} s")
            return outcome.result()
        finally:
            abandoned.set()


def split_table(text: str, mark: str, fields: Sequence[str]) -> list[Row]:
    """Split text into rows, or raise `ValueError`. The first field may not be free text."""
    *every, rest = text.split(mark)
    if rest.strip() or len(every) % len(fields):
        raise ValueError("not whole rows")
    rows = []
    for start in range(0, len(every), len(fields)):
        cells = every[start : start + len(fields)]
        # The line break that ends a row, and any banner, come before the next row's first cell.
        cells[0] = cells[0].rpartition("\n")[2].strip()
        rows.append(dict(zip(fields, cells, strict=True)))
    return rows


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not name.startswith(_DROPPED)
    }
    # Without this a long list of array tasks is cut short.
    return {**kept, "SLURM_BITSTR_LEN": "0"}


async def _collect(
    stream: ByteReceiveStream | None, into: bytearray, waiting: anyio.CancelScope
) -> None:
    assert stream is not None
    async for chunk in stream:
        into += chunk
        if len(into) > LARGEST_OUTPUT:
            waiting.cancel()
            return
