"""Whether a change keeps every valid document valid: between two schemas, or since a revision."""

from computespec.compat.files import compare_files
from computespec.compat.revisions import compare_revision
from computespec.compat.schemas import compare
from computespec.compat.tags import release_problems

__all__ = ["compare", "compare_files", "compare_revision", "release_problems"]
