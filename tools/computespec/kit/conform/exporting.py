"""Writes the corpus, the bundles and the prose as plain files, laid out as in the repository."""

import hashlib
import importlib.metadata
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes, read_json, read_text
from computespec.kit.base.staging import staged_folder
from computespec.kit.base.text import counted
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.folders import corpus_folder, indexed_cases
from computespec.kit.conform.selection import digest_of
from computespec.kit.engine.locating import installed
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification

# What an export wrote, so that the next can tell its own files from the user's.
RECORD = "computespec-export.json"
_LICENCE_FILES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")
_LINK_TO_A_PART = re.compile(r"\]\(\.\./\.\./([a-z][a-z0-9-]*/v[0-9]+)/spec\.md")


class Exported(NamedTuple):
    written: int
    unchanged: int
    removed: int
    digest: str


def export(
    specification: Specification, folder: Path, names: Sequence[str] = (), *, force: bool = False
) -> Exported:
    """Export the families that `names` select, or all, in place of what an earlier export wrote.

    Nothing is written if that would lose a user's file or edit, unless `force` allows it.
    """
    if os.path.lexists(folder) and not folder.is_dir():
        raise ToolError(f"{folder}: is not a folder")
    if folder.resolve() == specification.root.resolve():
        raise ToolError(f"{folder}: is the specification itself; choose another folder")
    families = specification.select(names)
    files = dict(exported_files(specification, families))
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    earlier = _recorded(folder / RECORD)
    found = {name: _hash_of(folder / name) for name in hashes | earlier}
    changed = [name for name in files if found[name] != hashes[name]]
    stale = [name for name in earlier if name not in files and found[name] is not None]
    theirs = [name for name in changed + stale if found[name] not in (None, earlier.get(name))]
    if theirs and not force:
        first, *rest = theirs
        others = f" and {counted(len(rest), 'other file')}" if rest else ""
        raise ToolError(
            f"{folder / first}{others} would be {'replaced' if first in files else 'removed'}; "
            "choose another folder, or allow it with --force"
        )
    digest = digest_of(case for family in families for case in indexed_cases(family))
    releases = {family.part.key: family.release for family in families}
    files[RECORD] = json_bytes({"releases": releases, "digest": digest, "files": hashes})
    with staged_folder(folder, stale) as staging:
        for name in (*changed, RECORD):
            try:
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / name).write_bytes(files[name])
            except OSError as error:
                raise ToolError(f"{folder / name}: cannot write: {error.strerror}") from None
    return Exported(len(changed), len(hashes) - len(changed), len(stale), digest)


def exported_files(
    specification: Specification, families: Sequence[Family]
) -> Iterator[tuple[str, bytes]]:
    """All that a validator of these families and a claim for it need, by path."""
    root = specification.root
    cases = [case for family in families for case in indexed_cases(family)]
    if not cases:
        raise ToolError(
            f"{root}: {specification.name} has no case to export; "
            "add some, and index them with `computespec bundle`"
        )
    for family in families:
        if not family.bundle_path.is_file():
            raise ToolError(f"{family.bundle_path}: is missing; run `computespec bundle`")
    if len(families) == len(specification.families):
        tops = [root / "conformance", root / "schemas/dist", root / "spec"]
    else:
        parts = _parts_needed(specification, families)
        tops = [corpus_folder(family) / "cases.json" for family in families]
        tops += dict.fromkeys(case.folder for case in cases)
        tops += [root / top / part.key for top in ("schemas/dist", "spec") for part in parts]
    for path in (path for top in tops for path in (top, *sorted(top.rglob("*")))):
        if path.is_file():
            yield path.relative_to(root).as_posix(), read_bytes(path)
    # Beside the prose, where they cannot be taken for those of a project that is exported into.
    yield from ((f"spec/{name}", data) for name, data in _licences(root))


def _parts_needed(specification: Specification, families: Sequence[Family]) -> list[Part]:
    """The families, the prose that all families share, and whatever any of that links to."""
    described = {family.part for family in specification.families}
    cores = {family.core for family in specification.families}
    parts = [part for family in families for part in (family.part, family.core)]
    parts += [part for part in specification.parts if part not in described | cores]
    for part in parts:
        links = _LINK_TO_A_PART.findall(
            read_text(specification.root / "spec" / part.key / "spec.md")
        )
        linked = {Part.parse(link) for link in links}.intersection(specification.parts)
        parts += sorted(linked.difference(parts))
    return list(dict.fromkeys(parts))


def _recorded(record: Path) -> dict[str, str]:
    """The hash of each file that the last export wrote, by its path."""
    match read_json(record) if os.path.lexists(record) else {"files": {}}:
        case {"files": dict(files)} if all(map(_is_exportable, files)):
            return files
    raise ToolError(f"{record}: is not as `export` wrote it; remove it, and export with --force")


def _is_exportable(name: str) -> bool:
    return name.startswith(("conformance/", "schemas/dist/", "spec/")) and "/../" not in name


def _hash_of(path: Path) -> str | None:
    """A file's SHA-256, the kind of whatever else is there, or None if nothing is."""
    kind = DISK.kind(str(path))
    if kind == "file":
        return hashlib.sha256(read_bytes(path)).hexdigest()
    return None if kind == "missing" else kind


def _licences(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(root.iterdir()):
        if path.stem in _LICENCE_FILES and path.is_file():
            yield path.name, read_bytes(path)
    # A wheel keeps them with its metadata. They are the terms of no other specification.
    if root == installed().root:
        distribution = importlib.metadata.distribution("computespec")
        for name in _LICENCE_FILES:
            if not (root / name).exists() and (text := distribution.read_text(f"licenses/{name}")):
                yield name, text.encode()
