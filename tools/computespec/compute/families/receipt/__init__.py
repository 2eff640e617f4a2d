"""Receipts: the record that one job verified one commit of a Lean package."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.layout import RECEIPTS_FOLDER
from computespec.compute.families.receipt import ci, logs, seals
from computespec.compute.families.receipt.fields import instant
from computespec.rules import Definition, Document, Finding, quote


def find_root(path: str) -> str | None:
    package, folder = posixpath.split(posixpath.dirname(path))
    return package if folder == RECEIPTS_FOLDER else None


def time_exists(document: Document) -> Iterator[Finding]:
    written = document.value["generated_at"]
    if instant(written) is None:
        message = f'"generated_at" is {quote(written)}, which is no time on the calendar'
        yield Finding("RCPT-TIME-002", "/generated_at", message)


DEFINITION = Definition(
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
)
