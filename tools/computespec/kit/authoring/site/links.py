"""Where each part of the repository is on the site."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote, unquote

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.editors.catalog import CATALOG
from computespec.kit.authoring.explain.evidence import part_of
from computespec.kit.authoring.site.sources import Repository, is_authored
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.parts import Part, unscoped
from computespec.kit.engine.specification import Specification

# Starts a link from the top of the site. The layout makes it relative to each page.
TOP = "~/"
HOME = "index.html"
EXAMPLES = "examples"
IMAGES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_README = "README.md"
_ELSEWHERE = re.compile("[a-z][a-z0-9+.-]*:|//", re.I)
_NOWHERE = "nothing in the repository, or to what git ignores"
_FOLDERS = {
    "spec": "spec/index.html",
    "conformance": "spec/index.html",
    BUNDLES: "fields/index.html",
    EXAMPLES: f"{EXAMPLES}/{HOME}",
}


class Names:
    """Tells which major version an id or a code is of: `ERR_X` in v1, `v2/ERR_X` in v2."""

    def __init__(self, specification: Specification) -> None:
        self._families = {family.part: family for family in specification.families}
        self._versions: dict[str, dict[str, str]] = {}
        for part in sorted(specification.parts, key=lambda part: part.major):
            index = specification.index(*part)
            codes = [each["code"] for each in index["codes"]]
            for name in codes + [each["id"] for each in index["requirements"]]:
                self._versions.setdefault(name, {})[part.version] = part.scoped(name)

    def versions(self, name: str) -> dict[str, str]:
        """The scoped name in each version that declares this one, oldest first."""
        return self._versions.get(unscoped(name), {})

    def scoped(self, written: str, part: Part | None) -> str | None:
        """A bare name is of the version that binds `part`, or else the oldest that has it."""
        versions = self.versions(written)
        if stated := written.rpartition("/")[0]:
            return versions.get(stated)
        if part:
            own = self._families.get(part, part).scoped(written)
            if own in versions.values():
                return own
        return next(iter(versions.values()), None)


class Links:
    """Ids and codes are scoped, unless a method takes the part that they are written in."""

    def __init__(
        self,
        specification: Specification,
        corpus: list[Case],
        repository: Repository,
        markdown: list[str],
    ) -> None:
        self.repository = repository
        self._specification = specification
        root = self.root = specification.root
        self.names = Names(specification)
        self.home_source = specification.manifest.site.home or _README
        # Published byte for byte, at their paths in the repository.
        self.copies: dict[str, Path] = {}
        # Other files and folders that a page links to. Each needs a page that shows it.
        self.sources: list[str] = []
        self.problems: list[str] = []
        prose = [f"spec/{part.key}/spec.md" for part in specification.parts]
        self._known = {source: TOP + quote(self.page(source)) for source in markdown + prose}
        self._known["."] = TOP + HOME
        if specification.families:
            self._known |= {folder: TOP + page for folder, page in _FOLDERS.items()}
            for bundle in [*sorted(root.glob(f"{BUNDLES}/**/*.json")), *root.glob(CATALOG)]:
                self._copy(bundle.relative_to(root).as_posix())
        for case in corpus:
            folder = case.folder.relative_to(root).as_posix()
            self._known[folder] = self.case(case)
            if self.home(case) is None:
                self.problems.append(f"{folder}: cites no declared requirement to be shown beneath")

    def page(self, source: str) -> str:
        """The path on the site of a Markdown file."""
        if source == self.home_source:
            return HOME
        if source == _README:
            return "readme.html"
        folder, _, name = source.rpartition("/")
        return posixpath.join(folder, HOME if name == _README else f"{name[:-3]}.html")

    def part(self, part: Part) -> str:
        return f"{TOP}spec/{part.key}/spec.html"

    def code(self, code: str) -> str:
        return f"{TOP}codes/{code}.html"

    def clause(self, clause: str) -> str:
        source, _, anchor = clause.partition("#")
        return f"{TOP}{self.page(source)}#{anchor}"

    def requirement(self, name: str) -> str:
        return f"{self.part(self._part_declaring(name))}#{unscoped(name)}"

    def named(self, written: str, part: Part | None = None) -> str | None:
        """The place of a code or a requirement id, if that is what was written."""
        name = self.names.scoped(written, part)
        return self._place(name) if name else None

    def versions(self, name: str) -> dict[str, str]:
        """The place of a code or an id in each version that has it."""
        return {version: self._place(each) for version, each in self.names.versions(name).items()}

    def part_versions(self, part: Part) -> dict[str, str]:
        parts = (each for each in self._specification.parts if each.name == part.name)
        return {each.version: self.part(each) for each in parts}

    def home(self, case: Case) -> str | None:
        """The requirement that a case is first shown beneath: one in the case's own clause."""
        known, family = self._specification.all_requirements, self._specification.family(*case.part)
        cited = [name for name in map(family.scoped, case.requirements) if name in known]
        return min(cited, key=lambda name: known[name]["clause"] != case.clause, default=None)

    def case(self, case: Case) -> str:
        home = self.home(case)
        if home is None:
            return self.part(case.part)
        return f"{self.part(self._part_declaring(home))}#{case.name}"

    def known(self, path: str) -> str | None:
        return self._known.get(path)

    def written(self, href: str, source: str) -> str:
        """What a link in the Markdown file `source` becomes."""
        if _ELSEWHERE.match(href):
            return href
        address, _, fragment = href.partition("#")
        written = unquote(address.partition("?")[0])
        # As on a git host, a path that opens with a slash starts at the repository's top.
        path = posixpath.join(posixpath.dirname(source), written).lstrip("/")
        target = self.publish(posixpath.normpath(path) if written else source)
        if target is None:
            self.problems.append(f"{source}: the link {href} leads to {_NOWHERE}")
            return href
        has_anchors = not target.startswith(f"{TOP}source/") and "#" not in target
        return f"{target}#{fragment}" if fragment and has_anchors else target

    def publish(self, path: str) -> str | None:
        """The place of a file or folder, which gets one now if it is in the repository."""
        if path not in self._known and path in self.repository:
            if path.lower().endswith(IMAGES) and (self.root / path).is_file():
                self._copy(path)
            elif example := self._example(path):
                self._known[path] = example
            else:
                self.sources.append(path)
                self._known[path] = TOP + quote(source_page(path))
        return self._known.get(path)

    def copy(self, file: Path) -> str | None:
        """Publish a file as it is, and give its path, unless it is not in the repository."""
        path = self.repository.path_of(file)
        return self._copy(path) if path in self.repository else None

    def _copy(self, path: str) -> str:
        self.copies[path] = self.root / path
        self._known[path] = TOP + quote(path)
        return path

    def _example(self, path: str) -> str | None:
        """A family's folder of examples is one page, and each thing in it a section."""
        top, family, entry, *_ = [*path.split("/"), "", ""]
        if top != EXAMPLES or family not in self._specification.manifest.families:
            return None
        page = TOP + examples_page(family)
        if not entry:
            return page
        return f"{page}#{quote(entry)}" if is_authored(entry) else None

    def _part_declaring(self, requirement: str) -> Part:
        return part_of(self._specification.all_requirements[requirement])

    def _place(self, name: str) -> str:
        return self.code(name) if name in self._specification.all_codes else self.requirement(name)


def examples_page(family: str) -> str:
    return f"{EXAMPLES}/{family}/{HOME}"


def source_page(path: str) -> str:
    # Many servers skip names that start with a dot.
    return f"source/{path}.html".replace("/.", "/dot-")
