"""What has changed between two schemas or since a revision, and whether it breaks a document."""

from computespec.kit.authoring.releases.revisions import compare_revision
from computespec.kit.authoring.releases.series import release_problems
from computespec.kit.compat.comparing import (
    compare,
    compare_against,
    diff,
    diff_against,
)

__all__ = [
    "compare",
    "compare_against",
    "compare_revision",
    "diff",
    "diff_against",
    "release_problems",
]
