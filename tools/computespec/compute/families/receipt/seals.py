"""Verifies `slurm_sacct` against the record that it names. The first failure ends the check."""

from collections.abc import Iterator

from computespec.compute.families.receipt import sacct
from computespec.compute.families.receipt.fields import (
    Receipt,
    as_text,
    file_at,
    instant,
    slurm_job,
    why_no_slurm_job,
)
from computespec.compute.families.receipt.logs import CRLF_HINT
from computespec.rules import Deferred, Document, Finding, Root, quote

SEAL = "slurm_sacct"
_REQUIREMENTS = (
    "RCPT-SEAL-003",
    "RCPT-SEAL-004",
    "RCPT-SEAL-005",
    "RCPT-SEAL-006",
    "RCPT-SEAL-007",
    "RCPT-SEAL-008",
)


def seal_verifies(document: Document) -> Iterator[Finding | Deferred]:
    if SEAL not in document.value:
        return
    if document.root is None:
        yield from (Deferred(name, "root") for name in _REQUIREMENTS)
    else:
        yield from seal_faults(document.value, document.root)


def seal_faults(receipt: Receipt, root: Root) -> list[Finding]:
    import hashlib

    seal, job = receipt[SEAL], slurm_job(receipt)
    if job is None:
        message = f"the receipt is sealed, but claims no Slurm job: {why_no_slurm_job(receipt)}"
        return [Finding("RCPT-SEAL-003", f"/{SEAL}/job", message)]
    if as_text(seal["job"]) != job:
        message = f"the seal is for job {quote(seal['job'])}, and the receipt for job {job}"
        return [Finding("RCPT-SEAL-003", f"/{SEAL}/job", message)]

    name, path = seal["file"], file_at(root, seal["file"])
    if path is None:
        message = f"the seal's record {quote(name)} is not a file of the package"
        return [Finding("RCPT-SEAL-004", f"/{SEAL}/file", message)]
    record = root.tree.read(path, sacct.LARGEST_RECORD + 1)
    if len(record) > sacct.LARGEST_RECORD:
        message = f"the seal's record {name} is over the limit of {sacct.LARGEST_RECORD:,} bytes"
        return [Finding("RCPT-SEAL-004", f"/{SEAL}/file", message)]
    if hashlib.sha256(record).hexdigest() != seal["sha256"].lower():
        hint = CRLF_HINT if b"\r\n" in record else ""
        message = f"the seal's record {name} has changed since it was sealed{hint}"
        return [Finding("RCPT-SEAL-005", f"/{SEAL}/sha256", message)]

    try:
        run = sacct.read_run(record.decode("utf-8-sig", "replace"), job)
    except sacct.NoRun as error:
        return [Finding("RCPT-SEAL-006", f"/{SEAL}/file", f"the seal's record {name}: {error}")]
    generated_at = instant(receipt["generated_at"])
    if generated_at and (why := sacct.outside_run(run, generated_at)):
        return [Finding("RCPT-SEAL-007", "/generated_at", why)]
    return [
        Finding(
            "RCPT-SEAL-008",
            f"/{SEAL}/{key}",
            f'the seal\'s "{key}" is {quote(seal[key])}, and its record says {time.isoformat()}',
        )
        for key, time in (("start", run.start), ("end", run.end))
        if sacct.zoned(seal[key]) != time
    ]
