"""Searches a repository for the files that a schema refers to by `$id`, and for a file's users.

A comparison that did not come to these would pass a break in them.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import work_tree_of
from computespec.kit.base.git import changed_since, files_mentioning
from computespec.kit.base.history import Checkout
from computespec.kit.base.values import mapping_at
from computespec.kit.reading.folders import has_known_suffix
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.sources import Sources, read_document

# The names that the hook takes by default.
_NAMED_AS_SCHEMA = re.compile(r"(^|[./_-])schema\.(json|ya?ml)$")


def files_with_ids(schema: LoadedSchema, sources: Sources) -> list[str]:
    """For each unresolved address, the files with that `$id` that lie nearest to the schema."""
    remote = (each.address for each in schema.unresolved.values() if each.problem is None)
    wanted = {address.partition("#")[0] for address in remote}
    entry = schema.documents[0].path
    if not (wanted and entry):
        return []
    entry = os.path.abspath(entry)
    claims: dict[str, dict[int, list[str]]] = {}
    for path in _candidates(entry, wanted, sources):
        if (address := _id_of(path, sources)) in wanted:
            nearness = len(os.path.commonpath((entry, os.path.abspath(path))))
            claims.setdefault(address, {}).setdefault(nearness, []).append(path)
    return [path for by_nearness in claims.values() for path in by_nearness[max(by_nearness)]]


def unnamed_to_a_hook(tree: Checkout) -> list[str]:
    """The schemas that were deleted since a revision, or that may use a file which has changed."""
    top, then = tree.top, Sources(tree=tree)
    changed = [os.path.join(top, each) for each in changed_since(top, tree.commit_id)]
    fresh = {each for each in changed if has_known_suffix(each) or os.path.isdir(each)}
    referring = set(files_mentioning(top, ["$ref"]) if fresh else ())
    users: set[str] = set()
    while fresh and referring:
        words = {_last_name(name) for each in fresh for name in (each, _id_of(each, then))}
        found = referring.intersection(files_mentioning(top, words - {""}))
        referring -= found
        fresh = {os.path.join(top, each) for each in found}
        users |= fresh
    deleted = (each for each in changed if not os.path.lexists(each))
    named = filter(_NAMED_AS_SCHEMA.search, sorted({*users, *deleted}))
    return [os.path.relpath(each) for each in named if tree.holds(each)]


def _id_of(path: str, sources: Sources) -> str:
    """Nothing for a file that has none, or that cannot be read."""
    with suppress(ToolError):
        root = mapping_at(read_document(path, sources).value)
        return str(root.get("$id") or root.get("id") or "").removesuffix("#")
    return ""


def _last_name(address: str) -> str:
    """All that is looked for, since JSON may escape a slash."""
    return address.rstrip("/").rpartition("/")[2]


def _candidates(entry: str, addresses: set[str], sources: Sources) -> Iterator[str]:
    words = map(_last_name, addresses)
    if isinstance(tree := sources.tree, Checkout):
        names = files_mentioning(tree.top, words, tree.commit_id)
        yield from (os.path.join(tree.top, each) for each in names)
    elif top := work_tree_of(os.path.dirname(entry)):
        yield from (os.path.relpath(f"{top}/{each}") for each in files_mentioning(top, words))
