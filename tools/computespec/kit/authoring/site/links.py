"""Where each part of the repository is on the site."""

import posixpath
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from computespec.kit.authoring.editors.catalog import CATALOG
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.site.pages import TOP
from computespec.kit.conform.corpus.cases import Case

_FOLDERS = {
    ".": "index.html",
    "spec": "spec/index.html",
    "conformance": "spec/index.html",
    "schemas/dist": "fields/index.html",
}
_IMAGES = (".gif", ".jpeg", ".jpg", ".png", ".svg")


def page_of(source: str) -> str:
    folder, _, name = source.rpartition("/")
    return posixpath.join(folder, "index.html" if name == "README.md" else f"{name[:-3]}.html")


class Links:
    def __init__(self, evidence: Evidence, markdown: list[str]) -> None:
        self._specification = evidence.specification
        root = self.root = self._specification.root
        # Published byte for byte, at their paths in the repository.
        self.copies: dict[str, Path] = {
            path.relative_to(root).as_posix(): path
            for path in [*sorted(root.glob("schemas/dist/*/v*/*.json")), root / CATALOG]
        }
        # Other files and folders that a page links to. Each needs a page that shows it.
        self.sources: list[str] = []
        self.problems: list[str] = []
        self._known = {source: TOP + page_of(source) for source in markdown}
        self._known |= {path: TOP + path for path in self.copies}
        self._known |= {folder: TOP + page for folder, page in _FOLDERS.items()}
        for case in evidence.cases.values():
            self._known[case.folder.relative_to(root).as_posix()] = self.case(case)

    def code(self, code: str) -> str:
        return f"{TOP}codes/{code}.html"

    def clause(self, clause: str) -> str:
        source, _, anchor = clause.partition("#")
        return f"{TOP}{page_of(source)}#{anchor}"

    def requirement(self, name: str) -> str:
        source = self._specification.all_requirements[name]["clause"].partition("#")[0]
        return f"{TOP}{page_of(source)}#{name}"

    def named(self, name: str) -> str | None:
        """The place of a code or a requirement id, if that is what `name` is."""
        if name in self._specification.all_codes:
            return self.code(name)
        return self.requirement(name) if name in self._specification.all_requirements else None

    def home(self, case: Case) -> str:
        """The requirement that a case is first shown beneath: one in the case's own clause."""
        known = self._specification.all_requirements
        return min(case.requirements, key=lambda name: known[name]["clause"] != case.clause)

    def case(self, case: Case) -> str:
        return f"{self.requirement(self.home(case)).partition('#')[0]}#{case.name}"

    def known(self, path: str) -> str | None:
        return self._known.get(path)

    def written(self, href: str, source: str) -> str:
        """What a link in the Markdown file `source` becomes."""
        parts = urlsplit(href)
        if parts.scheme or parts.netloc:
            return href
        path = posixpath.join(posixpath.dirname(source), unquote(parts.path))
        path = posixpath.normpath(path) if parts.path else source
        if target := self._known.get(path):
            return f"{target}#{parts.fragment}" if parts.fragment else target
        if path.split("/")[0] in ("", "..") or not (self.root / path).exists():
            self.problems.append(f"{source}: the link {href} leads to nothing in the repository")
            return href
        if path.endswith(_IMAGES):
            self.copies[path] = self.root / path
            self._known[path] = TOP + quote(path)
        else:
            self.sources.append(path)
            self._known[path] = TOP + quote(source_page(path))
        return self._known[path]


def source_page(path: str) -> str:
    # MkDocs and many servers skip names that start with a dot.
    return f"source/{path}.html".replace("/.", "/dot-")
