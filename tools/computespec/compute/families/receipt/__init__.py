"""Receipts: the record that one job verified one commit of a Lean package."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.layout import RECEIPTS_FOLDER
from computespec.compute.families.receipt import logs, seals
from computespec.compute.families.receipt.fields import as_text, instant, is_comparator
from computespec.rules import Definition, Document, Finding, quote


def find_root(path: str) -> str | None:
    package, folder = posixpath.split(posixpath.dirname(path))
    return package if folder == RECEIPTS_FOLDER else None


def time_exists(document: Document) -> Iterator[Finding]:
    written = document.value["generated_at"]
    if instant(written) is None:
        message = f'"generated_at" is {quote(written)}, which is no time on the calendar'
        yield Finding("RCPT-TIME-002", "/generated_at", message)


def run_is_the_job(document: Document) -> Iterator[Finding]:
    if ci := document.value.get("ci"):
        wanted = f"gha-{as_text(ci['run_id'])}-{as_text(ci['run_attempt'])}"
        if document.value["job_id"] != wanted:
            message = f'"job_id" must be {quote(wanted)}, the run and attempt that "ci" names'
            yield Finding("RCPT-CI-003", "/job_id", message)


def run_is_of_the_commit(document: Document) -> Iterator[Finding]:
    ci, commit = document.value.get("ci"), document.value["commit"]
    if ci and ci["head_sha"] != commit:
        message = f'"head_sha" must be the receipt\'s "commit", {commit}'
        yield Finding("RCPT-CI-004", "/ci/head_sha", message)


def workflow_is_the_repositorys(document: Document) -> Iterator[Finding]:
    ci = document.value.get("ci")
    # GitHub takes the names of owners and repositories in any case.
    if ci and not ci["workflow_ref"].lower().startswith(f"{ci['repository'].lower()}/"):
        message = f'"workflow_ref" must name a workflow of {quote(ci["repository"])}'
        yield Finding("RCPT-CI-005", "/ci/workflow_ref", message)


def run_wrote_the_log(document: Document) -> Iterator[Finding]:
    receipt, ci = document.value, document.value.get("ci")
    if not ci or is_comparator(receipt):
        return
    if ci["verify_log_sha256"] != receipt["report_sha256"].lower():
        message = '"verify_log_sha256" must be the receipt\'s "report_sha256"'
        yield Finding("RCPT-CI-006", "/ci/verify_log_sha256", message)


def policy_names_the_run(document: Document) -> Iterator[Finding]:
    ci = document.value.get("ci")
    if ci and is_comparator(document.value):
        wanted = f"GitHub Actions run {as_text(ci['run_id'])} attempt {as_text(ci['run_attempt'])}"
        if document.value["host_policy"] != wanted:
            yield Finding("RCPT-CI-007", "/host_policy", f'"host_policy" must be {quote(wanted)}')


DEFINITION = Definition(
    rules=(
        time_exists,
        run_is_the_job,
        run_is_of_the_commit,
        workflow_is_the_repositorys,
        run_wrote_the_log,
        policy_names_the_run,
        logs.logs_match,
        seals.seal_verifies,
    ),
    find_root=find_root,
)
