"""The repository's examples: a page for each family, with every file in full."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.documents import file_block
from computespec.kit.authoring.site.links import EXAMPLES, HOME, IMAGES, examples_page
from computespec.kit.authoring.site.pages import Page
from computespec.kit.authoring.site.sources import is_authored
from computespec.kit.base.trees import DISK
from computespec.kit.engine.examples import examples_folder, find_minimal_example
from computespec.kit.engine.specification import Family
from computespec.kit.validate.batch import validate


class _File(NamedTuple):
    name: str
    # An image has an address, and any other file a block.
    address: str | None
    block: Markup | None


class _Example(NamedTuple):
    name: str
    # None for what is no document of the family, such as a README.
    family: Family | None
    files: list[_File]

    @property
    def is_minimal(self) -> bool:
        minimal = find_minimal_example(self.family) if self.family else None
        return minimal is not None and minimal.name == self.name


def example_pages(context: Context) -> list[Page]:
    """Make the list of all examples, and then a page for each family."""
    newest = {family.name: family for family in context.specification.families}
    groups = {f: _examples(context, f) for f in newest.values() if examples_folder(f).is_dir()}
    pages = {family: _family_page(context, family, groups[family]) for family in groups}
    folders = (path.name for path in sorted(context.links.root.glob(f"{EXAMPLES}/*/")))
    others = [
        name for name in folders if name not in newest and _is_shown(context, f"{EXAMPLES}/{name}")
    ]
    html = context.templates.fill("all-examples.html", groups=groups, pages=pages, others=others)
    return [Page(f"{EXAMPLES}/{HOME}", "All examples", html, searchable=False), *pages.values()]


def _is_shown(context: Context, path: str) -> bool:
    return is_authored(path.rpartition("/")[2]) and path in context.links.repository


def _family_page(context: Context, family: Family, examples: list[_Example]) -> Page:
    title = family.name.replace("-", " ").capitalize()
    html = context.templates.fill("examples.html", title=title, family=family, examples=examples)
    return Page(examples_page(family.name), title, html)


def _examples(context: Context, family: Family) -> list[_Example]:
    """List a family's examples: the newest version first, and in each the minimal one."""
    paths = sorted(examples_folder(family).glob("*"))
    entries = (
        path for path in paths if _is_shown(context, f"{EXAMPLES}/{family.name}/{path.name}")
    )
    found = (_example(context, family.name, entry) for entry in entries)
    return sorted(found, key=lambda e: (-e.family.part.major if e.family else 0, not e.is_minimal))


def _example(context: Context, name: str, entry: Path) -> _Example:
    specification = context.specification
    # A folder shows a document among its neighbours, which may be of any family.
    report = validate(entry, family=None if entry.is_dir() else name, spec=specification)
    own = {Path(r["file"]): r["specVersion"] for r in report["results"] if r["family"] == name}
    version = next(iter(own.values()), None)
    paths = _files_in(entry, [Path(result["file"]) for result in report["results"]])
    files = []
    for path in sorted(paths, key=lambda path: (path not in own, path)):
        source = path.relative_to(specification.root).as_posix()
        if source in context.links.repository:
            shown = path.relative_to(entry.parent).as_posix()
            if source.lower().endswith(IMAGES):
                files.append(_File(shown, context.links.publish(source), None))
            else:
                files.append(_File(shown, None, file_block(path)))
    return _Example(entry.name, specification.family(name, version) if version else None, files)


def _files_in(entry: Path, documents: list[Path]) -> list[Path]:
    """List an example's files. A hidden folder counts only if it holds a document."""

    def is_shown(path: Path) -> bool:
        return is_authored(path.name) or any(each.is_relative_to(path) for each in documents)

    if not entry.is_dir():
        return [entry]
    found = (Path(each.path) for each in DISK.walk(str(entry), lambda e: is_shown(Path(e.path))))
    return [path for path in found if path.is_file() and is_shown(path)]
