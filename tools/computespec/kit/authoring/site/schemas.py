"""The Schemas section: a field reference for each bundle, and for each schema of a table."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.site.addresses import newest_release_path, release_path
from computespec.kit.authoring.site.context import Context, with_version
from computespec.kit.authoring.site.fields import Reference
from computespec.kit.authoring.site.links import TOP
from computespec.kit.authoring.site.pages import Page, Section
from computespec.kit.base.files import read_json
from computespec.kit.engine.manifest import MAJOR_VERSION
from computespec.kit.engine.parts import Part
from computespec.kit.engine.tables import ListedSchema
from computespec.kit.schemas.kubernetes import crd_versions
from computespec.kit.schemas.loaded import LoadedSchema

_BUNDLE = re.compile(rf"{BUNDLES}/([^/]+)/({MAJOR_VERSION.pattern})/(.+)\.schema\.json")


class _Bundle(NamedTuple):
    path: str
    part: Part
    name: str

    @property
    def page(self) -> str:
        return f"fields/{self.part.key}/{self.name}.html"


class _Row(NamedTuple):
    """A schema in the list of all."""

    group: str
    page: Page
    description: str


def schema_section(context: Context) -> Section:
    groups: dict[str, list[_Row]] = {}
    for row in [*_bundle_rows(context), *_table_rows(context)]:
        groups.setdefault(row.group, []).append(row)
    html = context.templates.fill(
        "schemas.html", groups=groups, address=release_path, newest=newest_release_path
    )
    sections = (Section(name, [row.page for row in rows]) for name, rows in groups.items())
    return Section("Schemas", [Page("fields/index.html", "All schemas", html), *sections])


def _bundle_rows(context: Context) -> Iterator[_Row]:
    found = filter(None, map(_BUNDLE.fullmatch, context.links.copies))
    bundles = [_Bundle(each[0], Part(each[1], each[2]), each[3]) for each in found]
    families = context.specification.manifest.families
    bundles.sort(key=lambda b: (b.part.name not in families, b.part.name, b.name, b.part.major))
    for bundle in bundles:
        folder, schema = bundle.part.name, read_json(context.links.copies[bundle.path])
        others = (b for b in bundles if (b.part.name, b.name) == (folder, bundle.name))
        versions = {other.part.version: TOP + other.page for other in others}
        title = with_version(schema.get("title") or bundle.name, bundle.part.version, versions)
        html = context.templates.fill(
            "fields.html",
            title=title,
            reference=Reference(schema),
            identifier=schema.get("$id"),
            download=bundle.path,
            part=bundle.part,
            versions=versions,
        )
        page = Page(bundle.page, title, html, download=bundle.path)
        group = "Documents" if folder in families else folder.capitalize()
        yield _Row(group, page, schema.get("description", ""))


def _table_rows(context: Context) -> Iterator[_Row]:
    for table in context.tables:
        found = [(schema, *each) for schema in table.schemas for each in _versions_of(schema)]
        for schema, version, loaded in found:
            steps = [step for step in (schema.key, version) if step]
            # Nobody has linked to these pages by path, so a shared definition is laid out once.
            reference = Reference(loaded.root, most_repeated=0)
            title = " ".join(steps) or reference.title or table.name
            # The files that it refers to are published too, so that it works from its address.
            download, *_ = [context.links.copy(Path(d.path)) for d in loaded.documents if d.path]
            html = context.templates.fill(
                "fields.html",
                title=title,
                reference=reference,
                identifier=None if steps else _identifier(loaded),
                download=download,
                part=None,
                versions={},
            )
            path = "/".join(["fields", table.name, *map(_file_name, steps)]) + ".html"
            page = Page(path, title, html, download=download)
            yield _Row(table.name if len(found) > 1 else "Documents", page, reference.description)


def _versions_of(schema: ListedSchema) -> list[tuple[str, LoadedSchema]]:
    """A CRD has a schema for each version that it serves. Anything else is one, with no name."""
    family = schema.family
    versions = [] if family.fragment else crd_versions(family.loaded.documents[0].value)
    served = [(f"{v.kind} {v.name}", v.pointer) for v in versions if v.served and v.pointer]
    return [(name, family.at(at).loaded) for name, at in served] or [("", family.loaded)]


def _identifier(loaded: LoadedSchema) -> object:
    written = loaded.origin().value
    return written.get("$id") if isinstance(written, dict) else None


def _file_name(name: str) -> str:
    """A definition's name may hold any character, and a path may not."""
    return quote(name, safe=" ").replace("%", "_").replace(" ", "-")
