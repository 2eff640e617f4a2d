"""Finds the receipts that back declared jobs, and the files that nearly do."""

import posixpath
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from computespec.compute.families.layout import RECEIPTS_FOLDER
from computespec.compute.families.receipt.fields import (
    SLURM_JOB,
    Receipt,
    is_comparator,
    slurm_job,
    why_no_slurm_job,
)
from computespec.compute.families.receipt.seals import SEAL
from computespec.rules import JSON, Diagnostic, Examiner, Location, Reading, Root, quote, read_file


class Backer(NamedTuple):
    """A valid receipt that backs a job."""

    # Relative to the package.
    file: str
    # The digest of its container image, in bare hex.
    image: str | None
    warnings: list[Diagnostic]


class Evidence(NamedTuple):
    receipts: list[Backer]
    # Why each file that is about the job does not back it, by file.
    near_misses: dict[str, str]


def gather_evidence(root: Root, examine: Examiner, jobs: Iterable[str]) -> dict[str, Evidence]:
    """One pass over `.lean-receipts`. Only a file that is about one of `jobs` is judged."""
    evidence = {job: Evidence([], {}) for job in jobs}
    folder = root.locate(RECEIPTS_FOLDER)
    if not evidence or folder.status != "folder":
        return evidence
    for name, kind in root.tree.entries(folder.path):
        file, path = f"{RECEIPTS_FOLDER}/{name}", posixpath.join(folder.path, name)
        location = Location("file", path) if kind == "file" else root.locate(path)
        if not name.endswith(".json") or location.status != "file":
            continue
        reading = read_file(root.tree, location.path, JSON)
        if about := _jobs_alluded_to(name, reading) & evidence.keys():
            result = examine("receipt/v1", root.tree, path, root, reading=reading).result
            errors = [each for each in result["diagnostics"] if each["severity"] == "error"]
            for job in about:
                why = _invalid(errors) if errors else _why_not(reading.value, job)
                if why:
                    evidence[job].near_misses[file] = why
                else:
                    backer = Backer(file, _image(reading.value), result["diagnostics"])
                    evidence[job].receipts.append(backer)
    return evidence


def _jobs_alluded_to(name: str, reading: Reading) -> set[str]:
    """The jobs that a file's name, id or policy mentions, which includes the near misses."""
    texts: list[Any] = [name.removesuffix(".json")]
    if reading.faults:
        ids = re.findall(rb'"job_id"\s*:\s*"([\w-]{1,80})"', reading.data)
        texts += (each.decode() for each in ids)
    elif isinstance(reading.value, dict):
        job_id, policy = reading.value.get("job_id"), reading.value.get("host_policy")
        texts.append(quote(job_id) if isinstance(job_id, int) else job_id)
        if isinstance(policy, str):
            texts += re.findall(f"^Slurm job ({SLURM_JOB})", policy)
    jobs = set()
    for text in texts:
        if not isinstance(text, str):
            continue
        if run := re.search(r"gha-[0-9]+-[0-9]+\Z", text):
            jobs.add(run[0])
        else:
            jobs.add(f"slurm-{text.strip().rpartition('-')[2]}")
    return jobs


def _why_not(receipt: Receipt, job: str) -> str | None:
    """Why a valid receipt does not back a job, if it does not."""
    if receipt.get("test_only"):
        return 'is marked "test_only"'
    if job.startswith("gha-"):
        if receipt["job_id"] != job:
            return f"is for the job {quote(receipt['job_id'])}"
        return None if "ci" in receipt else 'has no "ci" block'
    number = slurm_job(receipt)
    if number is None:
        return f"claims no Slurm job: {why_no_slurm_job(receipt)}"
    if f"slurm-{number}" != job:
        return f"is for the job {quote(receipt['job_id'])}"
    if is_comparator(receipt) and SEAL not in receipt:
        return "is a comparator receipt with no seal; add one with `computespec seal`"
    return None


def _invalid(errors: list[Diagnostic]) -> str:
    return f"is invalid: {errors[0]['message']} ({errors[0]['code']}, line {errors[0]['line']})"


def _image(receipt: Receipt) -> str | None:
    container = receipt.get("container", {})
    digest: str = container.get("image_sha256") or container.get("oci_digest", "")
    return digest.removeprefix("sha256:") or None
