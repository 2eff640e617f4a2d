"""Which schema an editor should apply to which files, as a SchemaStore-style catalog."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.editors.dispatch import dispatching_schema, editor_schema_path
from computespec.kit.base.files import json_bytes, read_json
from computespec.kit.base.globs import fits
from computespec.kit.engine.definition import UnknownFile
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.validate.recognition import claimants

CATALOG = "schemas/catalog.json"


class Association(NamedTuple):
    # Of one family, oldest first.
    versions: list[Family]
    schema: Path
    # One that starts with `!` leaves files out.
    globs: list[str]


def editor_catalog(specification: Specification) -> Iterator[tuple[str, bytes]]:
    """Each `url` is relative to the catalog, so it holds wherever the two are published."""
    root = specification.root
    folder = (root / CATALOG).parent
    entries = []
    for versions, schema, globs in associations(specification):
        if len(versions) > 1:
            yield schema.relative_to(root).as_posix(), json_bytes(dispatching_schema(versions))
        newest = versions[-1]
        entries.append(
            {
                "name": f"{specification.name} {newest.name}",
                "description": read_json(newest.bundle_path).get("description", newest.name),
                "fileMatch": globs,
                "url": schema.relative_to(folder).as_posix(),
                "versions": {
                    each.version: each.bundle_path.relative_to(folder).as_posix()
                    for each in versions
                },
            }
        )
    dialect = "https://www.schemastore.org/schema-catalog.json"
    yield CATALOG, json_bytes({"$schema": dialect, "version": 1, "schemas": entries})


def associations(specification: Specification) -> Iterator[Association]:
    families = specification.families
    for name in dict.fromkeys(family.name for family in families):
        versions = specification.versions_of(name)
        globs = [glob for family in versions for glob in family.settings.globs]
        globs += [glob for family in versions for glob in _ceded(family, families)]
        yield Association(versions, editor_schema_path(versions), list(dict.fromkeys(globs)))


def _ceded(family: Family, families: list[Family]) -> Iterator[str]:
    """A file may fit one family by its folder and another by its name; an editor applies both."""
    names = [glob.removeprefix("**/") for glob in family.settings.globs]
    for other in families:
        for glob in other.settings.globs:
            folder, _, pattern = glob.removeprefix("**/").rpartition("/")
            for name in names:
                path = f"{folder}/{name}"
                fits_both = folder and not {"*", "/"} & set(name) and fits(name, [pattern])
                if fits_both and claimants([family, other], UnknownFile.at(f"/{path}", None)) == [
                    other
                ]:
                    yield f"!**/{path}"
