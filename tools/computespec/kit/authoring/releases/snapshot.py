"""The specification as a revision had it, laid out in a scratch folder."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import copy_folder
from computespec.kit.base.trees import LARGEST_FILE
from computespec.kit.engine.manifest import MANIFEST, Manifest
from computespec.kit.engine.specification import Specification

_FOLDERS = ("spec", "schemas/dist", "conformance", "examples")


class Snapshot(NamedTuple):
    specification: Specification
    commit: str


@contextmanager
def snapshot(root: Path, revision: str, family: str | None = None) -> Iterator[Snapshot]:
    """Lay a revision out. With `family`, the others' cases and examples are left out."""
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        target = Path(scratch).resolve()
        with Commit(root, revision) as tree:
            for folder in _FOLDERS:
                if family and folder in ("conformance", "examples"):
                    folder += f"/{family}"
                if tree.kind(f"{tree.folder}/{folder}") == "folder":
                    copy_folder(tree, f"{tree.folder}/{folder}", target / folder)
            if tree.kind(manifest := f"{tree.folder}/{MANIFEST}") == "file":
                (target / MANIFEST).write_bytes(tree.read(manifest, LARGEST_FILE))
        try:
            yield Snapshot(Specification(target, Manifest(root / MANIFEST)), tree.id)
        except ToolError as error:
            raise ToolError(str(error).replace(f"{target}/", f"{revision}:")) from None
