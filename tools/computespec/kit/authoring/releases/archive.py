"""A family's release as one archive, the same bytes from the same files."""

import gzip
import hashlib
import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.generated import regenerate
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, write_atomically
from computespec.kit.base.trees import DISK, Entry
from computespec.kit.conform.corpus.folders import case_folders, corpus_folder
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.specification import Family

# Taken along where a specification has them.
_SHARED = ("LICENSE", "NOTICE", "spec/conformance/v1", "schemas/dist/conformance/v1")
_LITTER = (".DS_Store", "Thumbs.db", "__pycache__")


def write_release(family: Family, folder: Path) -> Path:
    """Write `<family>-<release>.tar.gz` and its `.sha256`, and give the archive's path."""
    if outdated := list(regenerate(family.specification, write=False)):
        path, state = outdated[0]
        raise ToolError(f"{path} is {state}; run `computespec bundle` before a release")
    name = f"{family.name}-{family.release}"
    files = dict(sorted(_files(family)))
    files["SHA256SUMS"] = _checksums(files)
    data = _packed({f"{name}/{path}": content for path, content in files.items()})
    archive = folder / f"{name}.tar.gz"
    write_atomically(archive, data)
    write_atomically(folder / f"{archive.name}.sha256", _checksums({archive.name: data}))
    return archive


def _files(family: Family) -> Iterator[tuple[str, bytes]]:
    root = family.specification.root
    members = [
        *(root / name for name in _SHARED if (root / name).exists()),
        root / "spec" / family.core.key,
        root / "spec" / family.part.key,
        family.bundle_path,
        corpus_folder(family) / "cases.json",
        *case_folders(family),
        examples_folder(family),
    ]
    for member in members:
        entries = [Entry("", str(member), DISK.kind(str(member)))]
        if entries[0].kind == "folder":
            entries += DISK.walk(str(member), lambda entry: Path(entry.name).name not in _LITTER)
        for _, path, kind in entries:
            if kind == "link":
                raise ToolError(
                    f"{path}: a release holds no symlink; a case lists its own in metadata"
                )
            if kind != "folder":
                yield Path(path).relative_to(root).as_posix(), read_bytes(Path(path))


def _checksums(files: dict[str, bytes]) -> bytes:
    """As `sha256sum --check` reads them."""
    lines = []
    for name, data in files.items():
        escaped = name.replace("\\", "\\\\").replace("\n", "\\n")
        mark = "\\" if escaped != name else ""
        lines.append(f"{mark}{hashlib.sha256(data).hexdigest()}  {escaped}\n")
    return "".join(lines).encode(errors="surrogateescape")


def _packed(files: dict[str, bytes]) -> bytes:
    """With no time, owner or mode of this machine's."""
    buffer = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w", format=tarfile.PAX_FORMAT) as archive,
    ):
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
