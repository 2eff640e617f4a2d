"""Records a family's release, and packs it as one archive: the same bytes from the same files."""

import gzip
import io
import os
import tarfile
from pathlib import Path

from computespec.kit.authoring.releases.contents import Contents
from computespec.kit.authoring.releases.notes import release_notes
from computespec.kit.authoring.releases.records import (
    Number,
    Released,
    is_in_git,
    record_files,
    releases_in,
    sha256,
)
from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, write_atomically
from computespec.kit.base.git import NoSuchRevision, commit_id, git
from computespec.kit.base.staging import staged_folder
from computespec.kit.base.text import counted
from computespec.kit.engine.specification import Family


def write_release(family: Family, folder: Path) -> list[Path]:
    """Write the archive, its checksum and its notes, and record a release that is new.

    Gives the paths, the archive's first. The caller has run the gates.
    """
    root, number = family.specification.root, Number.parse(family.release)
    this = Released(root, family.name, number)
    if this.part != family.part:
        raise ToolError(
            f"spec/{family.part.key}/spec.md: says Release {number}; "
            "a major version needs a folder of its own"
        )
    known = [each for each in releases_in(root) if each.part == family.part]
    this = next((each for each in known if each.number == number), this)
    contents = Contents(family)
    files = contents.as_packed()
    files["SHA256SUMS"] = _checksums(files)
    digest = sha256(files["SHA256SUMS"])
    _require_released_bytes(this, contents, digest)

    earlier = [each for each in known if each.number < number]
    name = f"{family.name}-{number}"
    archive = _packed({f"{name}/{path}": content for path, content in files.items()})
    outputs = {
        f"{name}.tar.gz": archive,
        f"{name}.tar.gz.sha256": _checksums({f"{name}.tar.gz": archive}),
        f"{name}.notes.md": release_notes(family, earlier[-1] if earlier else None).encode(),
    }
    record = {} if this.is_recorded else record_files(family, _commit_of(root, contents), digest)
    with staged_folder(folder) as staging:
        for output, data in outputs.items():
            write_atomically(staging / output, data)
    # Last, so that nothing counts as released which could not be written.
    for path, data in record.items():
        write_atomically(path, data)
    return [*(folder / output for output in outputs), *record]


def _require_released_bytes(released: Released, contents: Contents, digest: str) -> None:
    """Refuse to pack a release that is already out with other bytes."""
    if not (released.is_recorded or released.is_tagged):
        return
    recorded = released.record()["filesSha256"] if released.is_recorded else None
    if recorded == digest:
        return
    revision = released.revision()
    differing = _differing(released.root, revision, contents) if revision else []
    if revision and not differing and not recorded:
        return
    first, *others = differing or ["some file"]
    where = first + (f" and {counted(len(others), 'other file')}" if others else "")
    record = os.path.relpath(released.record_path)
    way = "check out its tag or commit" if revision else f"delete {record} if it is not published"
    raise ToolError(
        f"{released.name} is already released, with other bytes in {where}; "
        f"raise the Release line of spec/{released.part.key}/spec.md, or {way}"
    )


def _differing(root: Path, revision: str, contents: Contents) -> list[str]:
    """The files that a revision has otherwise, and those beside them that have since gone."""
    folders = {os.path.dirname(name) for name in contents.files} - {""}
    with Commit(root, revision) as commit:
        then = {os.path.relpath(path, commit.folder): Path(path) for path in commit.files()}
        gone = [n for n in then if os.path.dirname(n) in folders and not (root / n).exists()]
        return gone + [
            name
            for name, data in sorted(contents.files.items())
            if name not in then or read_bytes(then[name], tree=commit) != data
        ]


def _commit_of(root: Path, contents: Contents) -> str | None:
    """The commit that is checked out, if the release and its rules are just as that has them."""
    if not is_in_git(root) or git(root, "status", "--porcelain", "--untracked-files=no", "."):
        return None
    try:
        return None if _differing(root, "HEAD", contents) else commit_id(str(root), "HEAD")
    except NoSuchRevision:
        return None


def _checksums(files: dict[str, bytes]) -> bytes:
    """List the files' SHA-256 sums as `sha256sum --check` reads them."""
    lines = []
    for name, data in files.items():
        escaped = name.replace("\\", "\\\\").replace("\n", "\\n")
        mark = "\\" if escaped != name else ""
        lines.append(f"{mark}{sha256(data)}  {escaped}\n")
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
