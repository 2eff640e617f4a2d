"""Receipts: the record that one job verified one commit of a Lean package."""

import posixpath
import re
from collections.abc import Iterator

from computespec.compute.families.receipt import ci, logs, seals
from computespec.compute.families.receipt.fields import FOLDER, TAGS, instant
from computespec.kit.base.text import quote
from computespec.kit.engine.definition import Confidence, Definition, Document, Finding, UnknownFile
from computespec.kit.reading import JSON

# Any two of these make a JSON object a lower-tier receipt, wherever it lies.
_TELLING_KEYS = ("job_id", "mathlib_rev", "report_sha256", "sorry_count")


def recognise(file: UnknownFile) -> Confidence:
    at_home = file.folder == FOLDER and file.name.endswith(".json")
    value, data = file.value, file.data
    if isinstance(value, dict):
        if isinstance(tag := value.get("schema"), str):
            return Confidence.CONTENT if tag.startswith(TAGS) else Confidence.NONE
        keys = [key for key in _TELLING_KEYS if key in value]
    elif value is not None and not at_home:
        return Confidence.NONE
    elif any(f'"{tag}'.encode() in data for tag in TAGS):
        return Confidence.CONTENT
    else:
        keys = [key for key in _TELLING_KEYS if f'"{key}"'.encode() in data]
    if len(keys) > 1 or (at_home and keys):
        return Confidence.CONTENT
    named_as_one = at_home and re.fullmatch(
        r"[0-9a-f]{12}-(comparator|(slurm|gha)-[0-9_-]+|systemd-user-.*)\.json", file.name
    )
    return Confidence.LIKELY_NAME if named_as_one else Confidence.NONE


def find_root(path: str) -> str | None:
    package, folder = posixpath.split(posixpath.dirname(path))
    return package if folder == FOLDER else None


def time_exists(document: Document) -> Iterator[Finding]:
    written = document.value["generated_at"]
    if instant(written) is None:
        message = f'"generated_at" is {quote(written)}, which is no time on the calendar'
        yield Finding("RCPT-TIME-002", "/generated_at", message)


DEFINITION = Definition(
    profile=JSON,
    recognise=recognise,
    globs=tuple(
        f"**/{FOLDER}/*-{ending}.json"
        for ending in ("comparator", "slurm-*[0-9]", "gha-*[0-9]", "systemd-user-*")
    ),
    rules=(
        time_exists,
        ci.run_is_the_job,
        ci.run_is_of_the_commit,
        ci.workflow_is_the_repositorys,
        ci.run_wrote_the_log,
        ci.policy_names_the_run,
        logs.logs_match,
        seals.seal_verifies,
    ),
    find_root=find_root,
    own_codes={"/schema": "ERR_UNSUPPORTED_SPEC_VERSION"},
)
