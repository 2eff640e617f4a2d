"""Finds the files of a repository that a schema refers to by their `$id` alone.

An address that is unresolved on both sides is taken to be unchanged, which would pass a break in
such a file.
"""

import os
from collections.abc import Iterator
from contextlib import suppress

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import work_tree_of
from computespec.kit.base.git import files_mentioning
from computespec.kit.base.history import Checkout
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.sources import Sources, read_document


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
        with suppress(ToolError):
            root = read_document(path, sources).value
            own = str(root.get("$id") or root.get("id")) if isinstance(root, dict) else ""
            if (address := own.removesuffix("#")) in wanted:
                nearness = len(os.path.commonpath((entry, path)))
                claims.setdefault(address, {}).setdefault(nearness, []).append(path)
    return [path for by_nearness in claims.values() for path in by_nearness[max(by_nearness)]]


def _candidates(entry: str, addresses: set[str], sources: Sources) -> Iterator[str]:
    # JSON may escape a slash, so only the last name of an address is looked for.
    words = [each.rstrip("/").rpartition("/")[2] for each in addresses]
    if isinstance(tree := sources.tree, Checkout):
        names = files_mentioning(tree.top, words, tree.commit_id)
        yield from (os.path.join(tree.top, each) for each in names)
    elif top := work_tree_of(os.path.dirname(entry)):
        yield from (os.path.join(top, each) for each in files_mentioning(top, words))
