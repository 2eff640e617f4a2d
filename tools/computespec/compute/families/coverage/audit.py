"""What a package's files show about its declarations. Worked out once, for all who ask."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from computespec.compute.families.coverage.backing import Evidence, gather_evidence
from computespec.compute.families.coverage.profiles import JOB_PREFIXES, Site, load_profiles
from computespec.compute.families.coverage.readme import Match, Readme, load_readme
from computespec.rules import Document, Root, quote

Coverage = dict[str, Any]


class Job(NamedTuple):
    pointer: str
    site: Site
    id: str
    evidence: Evidence


class Mention(NamedTuple):
    match: Match
    message: str


class Audit:
    """A package's profiles, receipts and README. If a profile is refused, no site is backed."""

    def __init__(self, document: Document, root: Root) -> None:
        self.root = root
        self.coverage = document.value
        self.examine = document.examine
        self.profiles = load_profiles(root, document.examine)
        self._sites = {} if self.profiles.refusals else self.profiles.sites

    @cached_property
    def jobs(self) -> list[Job]:
        """Each job that is declared under a known site of its own scheduler."""
        sites = self._sites
        declared = [
            (pointer, sites[name], job)
            for pointer, name, job in declared_jobs(self.coverage)
            if name in sites and job.startswith(JOB_PREFIXES[sites[name].scheduler])
        ]
        evidence = gather_evidence(self.root, self.examine, (job for *_, job in declared))
        return [Job(pointer, site, job, evidence[job]) for pointer, site, job in declared]

    @cached_property
    def backed(self) -> set[str]:
        wanted = Counter(name for _, name, _ in declared_jobs(self.coverage))
        found = Counter(job.site.name for job in self.jobs if job.evidence.receipts)
        return {name for name in found if found[name] == wanted[name]}

    @cached_property
    def readme(self) -> Readme:
        return load_readme(self.root)

    @cached_property
    def unbacked_mentions(self) -> list[Mention]:
        declared = {name for _, name in declared_sites(self.coverage)}
        mentions: list[Mention] = []
        for name, site in self._sites.items():
            if name not in self.backed:
                why = (
                    "not all of its declared jobs are backed"
                    if name in declared
                    else f'"compute" in coverage.yaml declares no job on {quote(name)}'
                )
                message = f"the README mentions {site.mention}, but {why}"
                mentions += (Mention(m, message) for m in self.readme.matches(site.mention_pattern))
        return sorted(mentions, key=lambda each: each.match[:2])


_latest: Audit | None = None


def audit_of(document: Document) -> Audit | None:
    """The audit of a document with a root. Its rules ask in turn, so the latest one is kept."""
    global _latest
    if document.root is None:
        return None
    audit = _latest
    if audit is None or audit.root is not document.root or audit.coverage is not document.value:
        audit = _latest = Audit(document, document.root)
    return audit


def declared_sites(coverage: Coverage) -> Iterator[tuple[str, str]]:
    """Each entry's pointer and site."""
    for index, entry in enumerate(coverage.get("compute", ())):
        yield f"/compute/{index}/cluster", entry["cluster"]


def declared_jobs(coverage: Coverage) -> Iterator[tuple[str, str, str]]:
    """Each job's pointer, site and id."""
    for index, entry in enumerate(coverage.get("compute", ())):
        for position, job in enumerate(entry["jobs"]):
            yield f"/compute/{index}/jobs/{position}", entry["cluster"], job
