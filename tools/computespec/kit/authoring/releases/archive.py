"""A family's release as one archive, the same bytes from the same files."""

import gzip
import hashlib
import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.generated import regenerate
from computespec.kit.authoring.releases.notes import release_notes
from computespec.kit.authoring.releases.revisions import own_review
from computespec.kit.authoring.releases.tags import History, tags_in
from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, write_atomically
from computespec.kit.base.text import listed
from computespec.kit.base.trees import DISK, Entry, Tree
from computespec.kit.conform.corpus.folders import case_folders, corpus_folder
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.specification import Family

# Taken along where a specification has them.
_SHARED = ("LICENSE", "NOTICE", "spec/conformance/v1", "schemas/dist/conformance/v1")
_LITTER = (".DS_Store", "Thumbs.db", "__pycache__")


def write_release(family: Family, folder: Path) -> Path:
    """Write `<family>-<release>.tar.gz`, its `.sha256` and its notes. Gives the first's path."""
    if outdated := list(regenerate(family.specification, write=False)):
        path, state = outdated[0]
        raise ToolError(f"{path} is {state}; run `computespec bundle` before a release")
    name = f"{family.name}-{family.release}"
    files = dict(sorted(_files(family, DISK)))
    _require_tagged_bytes(family, files)
    history = History(family.specification, family.part, own_review(family.specification))
    if problems := list(history.problems()):
        raise ToolError(f"{name} cannot be released: {problems[0]}; see `computespec check compat`")
    notes = release_notes(family, history.since_previous())
    files["SHA256SUMS"] = _checksums(files)
    data = _packed({f"{name}/{path}": content for path, content in files.items()})
    archive = folder / f"{name}.tar.gz"
    write_atomically(archive, data)
    write_atomically(folder / f"{archive.name}.sha256", _checksums({archive.name: data}))
    write_atomically(folder / f"{name}.notes.md", notes.encode())
    return archive


def _require_tagged_bytes(family: Family, files: dict[str, bytes]) -> None:
    """Refuse to pack a release that is already out with other bytes."""
    root, tag = family.specification.root, f"{family.name}/v{family.release}"
    if tag not in tags_in(root):
        return
    with Commit(root, f"refs/tags/{tag}") as commit:
        tagged = dict(_files(family, commit))
    if differing := sorted({path for path, _ in files.items() ^ tagged.items()}):
        raise ToolError(
            f"{tag} is already released, with other bytes in {listed(differing, 'and')}; raise "
            f"the Release line of spec/{family.part.key}/spec.md, or check out the tag"
        )


def _files(family: Family, tree: Tree) -> Iterator[tuple[str, bytes]]:
    root = family.specification.root
    members = [
        *(root / name for name in _SHARED),
        root / "spec" / family.core.key,
        root / "spec" / family.part.key,
        family.bundle_path,
        corpus_folder(family) / "cases.json",
        *case_folders(family),
        examples_folder(family),
    ]
    for member in members:
        entries = [Entry("", str(member), tree.kind(str(member)))]
        if entries[0].kind == "folder":
            entries += tree.walk(str(member), lambda entry: Path(entry.name).name not in _LITTER)
        for _, path, kind in entries:
            if kind == "link":
                raise ToolError(
                    f"{path}: a release holds no symlink; a case lists its own in metadata"
                )
            if kind not in ("folder", "missing"):
                yield Path(path).relative_to(root).as_posix(), read_bytes(Path(path), tree=tree)


def _checksums(files: dict[str, bytes]) -> bytes:
    """List the files' SHA-256 sums as `sha256sum --check` reads them."""
    lines = []
    for name, data in files.items():
        escaped = name.replace("\\", "\\\\").replace("\n", "\\n")
        mark = "\\" if escaped != name else ""
        lines.append(f"{mark}{hashlib.sha256(data).hexdigest()}  {escaped}\n")
    return "".join(lines).encode(errors="surrogateescape")


def _packed(files: dict[str, bytes]) -> bytes:
    """Pack a `.tar.gz` that holds no time, owner or mode of this machine."""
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
