"""Binds a receipt to Slurm's record of its job."""

import hashlib
import os
import subprocess
from pathlib import Path
from typing import Any, Literal, TypedDict

from computespec.compute.families.layout import RECEIPTS_FOLDER
from computespec.compute.families.receipt import find_root, sacct
from computespec.compute.families.receipt.fields import (
    Receipt,
    instant,
    is_comparator,
    slurm_job,
    why_no_slurm_job,
)
from computespec.compute.families.receipt.seals import SEAL, seal_faults
from computespec.compute.lean import runs
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, read_json, write_atomically
from computespec.kit.base.pipes import is_pipe
from computespec.kit.base.trees import DISK, Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.root import Root
from computespec.kit.engine.specification import Specification
from computespec.kit.reading import JSON
from computespec.kit.reading.editing import Source

SACCT_SECONDS = 60


class Sealing(TypedDict):
    receipt: str
    outcome: Literal["sealed", "unchanged", "refused"]
    job: str | None
    record: str | None
    # Why it was refused.
    reason: str | None


class _Refused(Exception):
    pass


def seal(
    receipt: str | os.PathLike[str],
    sacct_file: str | os.PathLike[str] | None = None,
    specification: Specification | None = None,
) -> Sealing:
    """Ask `sacct`, or read its saved output, and seal the receipt if its job ran to a good end.

    A receipt that comes down a pipe is written into the package in the working folder.
    A refusal writes nothing. `ToolError` means that a file or `sacct` itself could not be used.
    """
    shown, job = os.fspath(receipt), None
    if shown == "-" == sacct_file:
        raise ToolError("standard input can be only one of the receipt and --sacct-file")
    data = _read(shown, JSON.largest)
    try:
        value, has_seal = _judged(data, specification or installed())
        if (job := slurm_job(value)) is None:
            raise _Refused(f"it claims no Slurm job: {why_no_slurm_job(value)}")
        run = _run(job, value, sacct_file)
    except _Refused as why:
        return Sealing(receipt=shown, outcome="refused", job=job, record=None, reason=str(why))

    if is_pipe(shown):
        shown, has_seal = _place_for(value, job), False
    path = Path(os.path.realpath(os.path.dirname(shown)), os.path.basename(shown))
    if (package := find_root(str(path))) is None:
        raise ToolError(
            f"{shown}: move it into its package's {RECEIPTS_FOLDER}/, where its record belongs"
        )
    root = Root(DISK, package)
    outcome: Literal["sealed", "unchanged"] = "unchanged"
    if has_seal and not seal_faults(value, root) and _is_of(value[SEAL], run):
        file = value[SEAL]["file"]
    else:
        outcome, file = "sealed", f"{RECEIPTS_FOLDER}/{_record_name(value, run, path.parent)}"
        record = _record(run)
        block = _block(run, file, record, "sacct" if sacct_file is None else "sacct-file")
        _write(root, path, with_seal(data, block), file, record)
    beside = os.path.join(os.path.dirname(shown), file.removeprefix(f"{RECEIPTS_FOLDER}/"))
    return Sealing(receipt=shown, outcome=outcome, job=job, record=beside, reason=None)


def with_seal(receipt: bytes, block: dict[str, Any] | None) -> bytes:
    """A receipt with this seal or with none. No other byte changes, so a diff shows only that."""
    source = Source("the receipt", receipt.decode())
    source.remove(source.root, SEAL)
    if block is not None:
        source.append(source.root, SEAL, block)
    return source.text.encode()


def _judged(data: bytes, specification: Specification) -> tuple[Receipt, bool]:
    """A receipt that is valid apart from any old seal, and whether it has a well-formed one."""
    family = specification.family("receipt", "v1")
    result, reading = examine(family, Memory({"/receipt": data}), "/receipt")
    for each in result["diagnostics"]:
        if each["path"].split("/")[1:2] != [SEAL]:
            raise _Refused(f"it is not a valid receipt: line {each['line']}: {each['message']}")
    if not result["valid"]:
        # The malformed seal kept the later rules from running.
        _judged(with_seal(data, None), specification)
    return reading.value, result["valid"] and SEAL in reading.value


def _run(job: str, receipt: Receipt, sacct_file: str | os.PathLike[str] | None) -> sacct.Run:
    if sacct_file is None:
        source, text = "sacct", _ask_sacct(job)
    else:
        name = os.fspath(sacct_file)
        source, text = (
            _called(name),
            _read(name, sacct.LARGEST_RECORD).decode("utf-8-sig", "replace"),
        )
        if "\0" in text:
            raise ToolError(f"{source}: not UTF-8 text; save the file as UTF-8")
    generated_at = instant(receipt["generated_at"])
    assert generated_at
    try:
        return runs.run_holding(generated_at, text, job)
    except sacct.NoRun as error:
        can_do_better = isinstance(error, sacct.Unusable) and sacct_file is not None
        if can_do_better and not runs.is_from_our_query(text):
            advice = f"a usable record comes from: {runs.command_line(job)}"
            raise _Refused(f"{source}: {error}; {advice}") from None
        raise _Refused(f"{source}: {error}") from None


def _called(name: str) -> str:
    return "standard input" if name == "-" else name


def _read(name: str, limit: int) -> bytes:
    with DISK.taking_pipes([name]):
        return read_bytes(Path(name), limit)


def _place_for(receipt: Receipt, job: str) -> str:
    """Where a piped receipt belongs, under the name that its writer gives it."""
    if not os.path.isdir(RECEIPTS_FOLDER):
        raise ToolError(
            f"a piped receipt is written into {RECEIPTS_FOLDER}/; run this where that folder is"
        )
    stem = "comparator" if is_comparator(receipt) else f"slurm-{job}"
    path = Path(RECEIPTS_FOLDER, f"{receipt['commit'][:12]}-{stem}.json")
    if path.exists() and _unsealed(read_json(path)) != _unsealed(receipt):
        raise ToolError(f"{path}: is another receipt; save the piped one under a name of its own")
    return str(path)


def _unsealed(value: Any) -> Any:
    return {**value, SEAL: None} if isinstance(value, dict) else value


def _ask_sacct(job: str) -> str:
    try:
        done = subprocess.run(
            runs.query(job),
            env={**os.environ, "SLURM_TIME_FORMAT": runs.TIME_FORMAT},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SACCT_SECONDS,
        )
    except FileNotFoundError:
        raise ToolError(
            "sacct is not on PATH; run this on the cluster, or give --sacct-file "
            f"the output of: {runs.command_line(job)}"
        ) from None
    except subprocess.TimeoutExpired:
        raise ToolError(f"sacct gave no answer within {SACCT_SECONDS} seconds") from None
    if done.returncode != 0:
        said = " ".join(done.stderr.split())[:400]
        raise ToolError(f"sacct failed with status {done.returncode}: {said}")
    return done.stdout


def _is_of(block: dict[str, Any], run: sacct.Run) -> bool:
    return (sacct.zoned(block["start"]), sacct.zoned(block["end"])) == (run.start, run.end)


def _record_name(receipt: Receipt, run: sacct.Run, folder: Path) -> str:
    commit = receipt["commit"][:12]
    if not is_comparator(receipt):
        return f"{commit}-slurm-{run.job}-sacct.txt"
    usual = folder / f"{commit}-comparator-sacct.txt"
    # That name is the same for every job of a commit, and another receipt may rely on the file.
    taken = usual.is_file() and f"\n{run.job}|".encode() not in read_bytes(usual)
    return f"{commit}-comparator-{run.job}-sacct.txt" if taken else usual.name


def _record(run: sacct.Run) -> bytes:
    times = run.start.isoformat(), run.end.isoformat()
    row = run.job, sacct.COMPLETED, sacct.SUCCESS, *times, run.elapsed
    return f"{'|'.join(sacct.COLUMNS)}\n{'|'.join(row)}\n".encode()


def _block(run: sacct.Run, file: str, record: bytes, source: str) -> dict[str, Any]:
    return {
        "schema": "slurm-sacct-seal/1",
        "job": run.job,
        "file": file,
        "sha256": hashlib.sha256(record).hexdigest(),
        "state": sacct.COMPLETED,
        "exit_code": sacct.SUCCESS,
        "start": run.start.isoformat(),
        "end": run.end.isoformat(),
        "elapsed": run.elapsed,
        "source": source,
        "checks": {"user": "not checked", "node": "not checked"},
    }


def _write(root: Root, receipt: Path, sealed: bytes, file: str, record: bytes) -> None:
    """The record goes first, so that no seal ever names a file that is not there."""
    target = Path(root.path, file)
    for path in (target, receipt):
        if path.is_symlink():
            raise ToolError(f"{path}: is a symlink, and sealing would write through it")
    before = read_bytes(target) if target.exists() else None
    write_atomically(target, record)
    try:
        write_atomically(receipt, sealed)
    except ToolError:
        if before is None:
            target.unlink()
        else:
            write_atomically(target, before)
        raise
