"""Walks a valid `compute` block."""

from collections.abc import Iterator
from typing import Any

Coverage = dict[str, Any]


def declared_sites(coverage: Coverage) -> Iterator[tuple[str, str]]:
    """Each entry's pointer and site."""
    for index, entry in enumerate(coverage.get("compute", ())):
        yield f"/compute/{index}/cluster", entry["cluster"]


def declared_jobs(coverage: Coverage) -> Iterator[tuple[str, str, str]]:
    """Each job's pointer, site and id."""
    for index, entry in enumerate(coverage.get("compute", ())):
        for position, job in enumerate(entry["jobs"]):
            yield f"/compute/{index}/jobs/{position}", entry["cluster"], job
