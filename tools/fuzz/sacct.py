"""Seals a receipt from arbitrary sacct output. Whatever is sealed has to verify, and stay put.

It needs atheris: tools/run python tools/fuzz/sacct.py -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["computespec"]):
    from computespec import validate
    from computespec.compute.families.receipt.sacct import NoRun, read_run
    from computespec.kit.base.errors import ToolError
    from computespec.sites import seal

RECEIPT = (Path(__file__).parents[2] / "examples/receipt/minimal.json").read_bytes()
HEADER = b"JobID|State|ExitCode|Start|End|Elapsed\n"
# Random bytes are rarely a record, so most inputs are set into one that is otherwise good.
FRAMES = (
    b"%s",
    HEADER + b"77|%s",
    b"%s\n77|COMPLETED|0:0|2031-04-09T12:00:00Z|2031-04-09T13:00:00Z|",
    HEADER + b"77|COMPLETED|0:0|%s|2031-04-09T13:00:00Z|",
    HEADER + b"77|COMPLETED|0:0|0001-01-01T00%s|2031-04-09T13:00:00Z|",
    HEADER + b"77|COMPLETED|0:0|1933502400|2031-04-09T12:30%s|",
    HEADER + b"77|COMPLETED|0:0|1933502400|1933506000|%s",
)


def one_input(data: bytes, package: Path) -> None:
    if not data:
        return
    receipt, saved = package / ".lean-receipts" / "receipt.json", package / "saved.txt"
    output = FRAMES[data[0] % len(FRAMES)] % data[1:]
    try:
        read_run(output.decode("utf-8", "replace"), "77")
    except NoRun:
        return
    receipt.write_bytes(RECEIPT)
    saved.write_bytes(output)
    try:
        outcome = seal(receipt, saved)["outcome"]
    except ToolError:
        outcome = "refused"
    if outcome == "refused":
        assert receipt.read_bytes() == RECEIPT
    else:
        assert validate(receipt)["results"][0]["valid"]
        assert seal(receipt, saved)["outcome"] == "unchanged"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, ".lean-receipts").mkdir()
        atheris.Setup(sys.argv, lambda data: one_input(data, Path(scratch)))
        atheris.Fuzz()
