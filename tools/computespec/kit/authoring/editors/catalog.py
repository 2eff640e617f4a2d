"""Which bundle an editor should apply to which files, as a SchemaStore-style catalog."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from computespec.kit.base.files import json_bytes, read_json
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.validate.recognition import claimants

CATALOG = "schemas/catalog.json"


def editor_catalog(specification: Specification) -> Iterator[tuple[str, bytes]]:
    """Each `url` is relative to the catalog, so it holds wherever the two are published."""
    folder = (specification.root / CATALOG).parent
    entries = []
    for family, globs in associations(specification).items():
        urls = {
            each.version: each.bundle_path.relative_to(folder).as_posix()
            for each in specification.versions_of(family.name)
        }
        entries.append(
            {
                "name": f"{specification.name} {family.name}",
                "description": read_json(family.bundle_path).get("description", family.name),
                "fileMatch": globs,
                "url": urls[family.version],
                "versions": urls,
            }
        )
    schema = "https://www.schemastore.org/schema-catalog.json"
    yield CATALOG, json_bytes({"$schema": schema, "version": 1, "schemas": entries})


def associations(specification: Specification) -> dict[Family, list[str]]:
    """The globs of each family's newest version. One that starts with `!` leaves files out."""
    newest = list({family.name: family for family in specification.families}.values())
    return {family: [*family.settings.globs, *_ceded(family, newest)] for family in newest}


def _ceded(family: Family, families: list[Family]) -> Iterator[str]:
    """`components/listing.yaml` fits two families' globs, and an editor would apply both."""
    names = [glob.removeprefix("**/") for glob in family.settings.globs]
    for other in families:
        for glob in other.settings.globs:
            folder, _, pattern = glob.removeprefix("**/").rpartition("/")
            for name in names:
                path = f"{folder}/{name}"
                fits_both = folder and not {"*", "/"} & set(name) and fnmatchcase(name, pattern)
                if fits_both and claimants([family, other], f"/{path}", None) == [other]:
                    yield f"!**/{path}"
