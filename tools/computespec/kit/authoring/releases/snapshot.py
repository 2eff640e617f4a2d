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
    tree: Commit

    def add_code(self) -> None:
        """Lay out the rest of the revision too, since its rules may read any of it."""
        root = self.specification.root
        for name, kind in self.tree.entries(self.tree.folder):
            path = f"{self.tree.folder}/{name}"
            if name in _OF_DOCUMENTS or (root / name).exists():
                continue
            if kind == "folder":
                copy_folder(self.tree, path, root / name)
            elif kind == "file":
                (root / name).write_bytes(self.tree.read(path, LARGEST_FILE))


@contextmanager
def snapshot(root: Path, revision: str, names: Sequence[str] = ()) -> Iterator[Snapshot]:
    """Lay a revision out. With `names`, only those parts keep their cases and examples."""
    with (
        tempfile.TemporaryDirectory(prefix="computespec-") as scratch,
        Commit(root, revision) as tree,
    ):
        target = Path(scratch).resolve()
        chosen = [f"{top}/{name}" for top in _OF_DOCUMENTS for name in names]
        for folder in ("spec", "schemas/dist", *(chosen or _OF_DOCUMENTS)):
            if tree.kind(f"{tree.folder}/{folder}") == "folder":
                copy_folder(tree, f"{tree.folder}/{folder}", target / folder)
        if tree.kind(manifest := f"{tree.folder}/{MANIFEST}") == "file":
            (target / MANIFEST).write_bytes(tree.read(manifest, LARGEST_FILE))
        try:
            yield Snapshot(Specification(target, Manifest(root / MANIFEST)), tree)
        except ToolError as error:
            raise ToolError(str(error).replace(f"{target}/", f"{revision}:")) from None
