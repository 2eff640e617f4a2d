"""Whether the manifest and the folders describe the same specification."""

from collections.abc import Iterator

from computespec.kit.authoring.bundler import SOURCES
from computespec.kit.engine.manifest import MAJOR_VERSION, MANIFEST
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.sources import SUFFIXES


def layout_problems(specification: Specification) -> Iterator[str]:
    """Find each folder or family that the other gates would pass over in silence."""
    manifest, parts = specification.manifest, specification.parts
    for part, folder in _family_folders(specification).items():
        if part.name not in manifest.families:
            yield f"{folder}: {MANIFEST} has no such family; add [families.{part.name}] to it"
        elif not MAJOR_VERSION.fullmatch(part.version):
            yield f"{folder}: a version's folder is named like v1 or v2"
        elif part not in parts:
            yield f"spec/{part.key}/spec.md: is missing; write the prose that goes with {folder}"
    for family in specification.families:
        folder = f"{SOURCES}/{family.part.key}"
        sources = (specification.root / folder).glob(f"{family.name}.schema.*")
        if not any(path.suffix in SUFFIXES for path in sources):
            yield f"{folder}/{family.bundle_path.name}: is missing; write the family's schema"
    yield from _versions_alike(specification)


def _family_folders(specification: Specification) -> dict[Part, str]:
    """Folders that only a family has: its corpus, and that of the schema which bears its name."""
    root = specification.root
    schemas = root.glob(f"{SOURCES}/*/v*/*.schema.*")
    folders = [path.parent for path in schemas if path.name.startswith(f"{path.parts[-3]}.schema.")]
    # A core has a corpus too, of parser cases.
    cores = {root / "conformance" / family.core.key for family in specification.families}
    folders += [p for p in root.glob("conformance/*/v*") if p.is_dir() and p not in cores]
    return {Part(*path.parts[-2:]): path.relative_to(root).as_posix() for path in sorted(folders)}


def _versions_alike(specification: Specification) -> Iterator[str]:
    """Find the families whose major versions a document cannot tell apart."""
    for name in dict.fromkeys(family.name for family in specification.families):
        settings = [family.settings for family in specification.versions_of(name)]
        marks = {(each.version_field, each.version_value) for each in settings}
        if len(settings) > 1 and not any(each.version_field for each in settings):
            yield f"{MANIFEST}: families.{name} has several versions, so it needs a version-field"
        elif len(marks) < len(settings):
            yield f"{MANIFEST}: families.{name} needs a different version-value for each version"
