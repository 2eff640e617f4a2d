"""Whether a change keeps every valid document valid: between two schemas, or since a revision."""

from computespec.kit.authoring.releases.revisions import compare_revision
from computespec.kit.authoring.releases.tags import release_problems
from computespec.kit.compat.comparing import compare, compare_against

__all__ = ["compare", "compare_against", "compare_revision", "release_problems"]
