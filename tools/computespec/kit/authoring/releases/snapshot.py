"""The specification as a revision had it, laid out in a scratch folder."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import copy_folder
from computespec.kit.base.trees import LARGEST_FILE
from computespec.kit.engine.manifest import MANIFEST, Manifest
from computespec.kit.engine.specification import Specification

_OF_DOCUMENTS = ("conformance", "examples")


class Snapshot(NamedTuple):
    specification: Specification
    commit: str


@contextmanager
def snapshot(root: Path, revision: str, names: Sequence[str] = ()) -> Iterator[Snapshot]:
    """Lay a revision out. With `names`, only those parts keep their cases and examples."""
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        target = Path(scratch).resolve()
        with Commit(root, revision) as tree:
            chosen = [f"{top}/{name}" for top in _OF_DOCUMENTS for name in names]
            for folder in ("spec", "schemas/dist", *(chosen or _OF_DOCUMENTS)):
                if tree.kind(f"{tree.folder}/{folder}") == "folder":
                    copy_folder(tree, f"{tree.folder}/{folder}", target / folder)
            if tree.kind(manifest := f"{tree.folder}/{MANIFEST}") == "file":
                (target / MANIFEST).write_bytes(tree.read(manifest, LARGEST_FILE))
        try:
            yield Snapshot(Specification(target, Manifest(root / MANIFEST)), tree.id)
        except ToolError as error:
            raise ToolError(str(error).replace(f"{target}/", f"{revision}:")) from None
