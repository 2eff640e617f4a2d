"""The `compute` block of `coverage.yaml`: which jobs ran on which site, and what backs that."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from computespec.compute.families.coverage.audit import audit_of, declared_jobs, declared_sites
from computespec.compute.families.coverage.profiles import JOB_PREFIXES, built_in_sites
from computespec.compute.families.coverage.readme import README
from computespec.compute.families.hints import Hints
from computespec.compute.families.layout import COVERAGE_FILE
from computespec.rules import Deferred, Definition, Document, Finding, listed, needs_root, quote

_MOST_NEAR_MISSES = 3


def find_root(path: str) -> str | None:
    package, name = posixpath.split(path)
    return package if name == COVERAGE_FILE else None


def sites_are_listed_once(document: Document) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for pointer, site in declared_sites(document.value):
        if first.setdefault(site, pointer) != pointer:
            message = f"{quote(site)} is listed twice; put all its jobs in one entry"
            yield Finding("COV-SITE-002", pointer, message)


def jobs_fit_the_scheduler(document: Document) -> Iterator[Finding]:
    built_in = built_in_sites(document.examine)
    for pointer, site, job in declared_jobs(document.value):
        scheduler = built_in[site].scheduler if site in built_in else "slurm"
        if not job.startswith(JOB_PREFIXES[scheduler]):
            message = (
                f"{quote(job)} cannot have run on {quote(site)}, whose scheduler is {scheduler} "
                f"and whose job ids start with {quote(JOB_PREFIXES[scheduler])}"
            )
            yield Finding("COV-JOB-003", pointer, message)


def jobs_have_one_site(document: Document) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for pointer, site, job in declared_jobs(document.value):
        if first.setdefault(job, site) != site:
            message = (
                f"{quote(job)} is declared under both {quote(first[job])} and {quote(site)}; "
                "a receipt names no site, so it cannot show which is right"
            )
            yield Finding("COV-JOB-004", pointer, message)


@needs_root("COV-PROFILE-001")
def profiles_are_valid(document: Document) -> Iterator[Finding]:
    audit = audit_of(document)
    for refusal in audit.profiles.refusals if audit else ():
        yield Finding("COV-PROFILE-001", "", f"{refusal.file}: {refusal.reason}")


def sites_are_known(document: Document) -> Iterator[Finding | Deferred]:
    audit = audit_of(document)
    if audit is None:
        built_in = built_in_sites(document.examine)
        if any(site not in built_in for _, site in declared_sites(document.value)):
            yield Deferred("COV-SITE-003", "root")
        return
    if audit.profiles.refusals:
        return
    known, hints = audit.profiles.sites, Hints()
    for pointer, site in declared_sites(document.value):
        if site not in known:
            hint = hints.near(site, known) or f"; the package can name {listed(map(quote, known))}"
            yield Finding("COV-SITE-003", pointer, f"no site profile is called {quote(site)}{hint}")


def jobs_are_backed(document: Document) -> Iterator[Finding | Deferred]:
    yield from _deferred_for_jobs(document, "COV-BACK-001")
    audit = audit_of(document)
    for pointer, site, job, evidence in audit.jobs if audit else ():
        if not evidence.receipts:
            nearest = islice(evidence.near_misses.items(), _MOST_NEAR_MISSES)
            misses = "".join(f"; {file} {why}" for file, why in nearest)
            message = f"no receipt in .lean-receipts backs {job} on {site.mention}{misses}"
            yield Finding("COV-BACK-001", pointer, message)


def runs_are_unconfirmed(document: Document) -> Iterator[Finding | Deferred]:
    yield from _deferred_for_jobs(document, "COV-BACK-002", JOB_PREFIXES["github-actions"])
    audit = audit_of(document)
    for pointer, site, job, evidence in audit.jobs if audit else ():
        if evidence.receipts and site.sentence is None:
            message = (
                f"a receipt backs {job}, but the run was not confirmed online, "
                f"so {site.mention} gets no sentence"
            )
            yield Finding("COV-BACK-002", pointer, message)


def images_are_the_sites(document: Document) -> Iterator[Finding | Deferred]:
    yield from _deferred_for_jobs(document, "COV-BACK-003")
    audit = audit_of(document)
    for pointer, site, job, evidence in audit.jobs if audit else ():
        strays = [each for each in evidence.receipts if each.image not in site.images]
        if site.images and strays:
            image = f"the image {strays[0].image}" if strays[0].image else "no container image"
            message = (
                f"the receipt of {job} names {image}, and {quote(site.name)} expects one of "
                "those in its x-container-image-sha256"
            )
            yield Finding("COV-BACK-003", pointer, message)


@needs_root("COV-README-002")
def readme_is_readable(document: Document) -> Iterator[Finding]:
    audit = audit_of(document)
    if audit and not audit.profiles.refusals and audit.readme.fault:
        yield Finding("COV-README-002", "", f"{README}: {audit.readme.fault}")


@needs_root("COV-README-001")
def readme_credits_backed_sites_only(document: Document) -> Iterator[Finding]:
    audit = audit_of(document)
    for mention in audit.unbacked_mentions if audit else ():
        yield Finding("COV-README-001", "", f"{README}:{mention.match.line}: {mention.message}")


def _deferred_for_jobs(document: Document, requirement: str, prefix: str = "") -> list[Deferred]:
    """Defer the requirement if there is no root and a job with this prefix is declared."""
    jobs = (job for *_, job in declared_jobs(document.value))
    if document.root is None and any(job.startswith(prefix) for job in jobs):
        return [Deferred(requirement, "root")]
    return []


def _not_a_job_id(written: str, pattern: str) -> str:
    number = re.fullmatch(r"(?:[A-Za-z]+[-_ ]?)?([0-9]{1,20}(?:_[0-9]{1,20})?)", written.strip())
    hint = f'; for a Slurm job write "slurm-{number[1]}"' if number else ""
    return f"{quote(written)} is not a job id such as slurm-123, slurm-123_4 or gha-456-1{hint}"


DEFINITION = Definition(
    rules=(
        sites_are_listed_once,
        jobs_fit_the_scheduler,
        jobs_have_one_site,
        profiles_are_valid,
        sites_are_known,
        jobs_are_backed,
        runs_are_unconfirmed,
        images_are_the_sites,
        readme_is_readable,
        readme_credits_backed_sites_only,
    ),
    find_root=find_root,
    pattern_messages={"COV-JOB-001": _not_a_job_id},
)
