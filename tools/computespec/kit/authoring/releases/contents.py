"""What a release holds: all that a claim needs, the examples, and all that the prose links to."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from computespec.kit.authoring.prose import links_in
from computespec.kit.authoring.site.sources import Repository
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, read_text
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK
from computespec.kit.conform.exporting import exported_files
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.specification import Family

_TERMS = ("LICEN[CS]E*", "COPYING*", "NOTICE*")
_LITTER = {".DS_Store", "Thumbs.db", "__pycache__"}
# The label may hold an image, and the address may be followed by a title.
_INLINE_LINK = re.compile(r"!?\[((?:[^][]|\[[^][]*\])*)\]\(<?([^\s()<>]+)>?(?:\s[^()]*)?\)")


class Contents:
    """The files of a family's release, by their paths in the repository.

    The prose brings along whatever it links to. A page that comes along, such as a guide, would
    bring the whole repository, so its links to what is left behind become plain text.
    """

    def __init__(self, family: Family) -> None:
        self._root = root = family.specification.root
        self._repository = Repository(root)
        # As they are in the repository.
        self.files: dict[str, bytes] = {}
        self._pages: list[str] = []
        needed = [root / name for name, _ in exported_files(family.specification, [family])]
        terms = [path for pattern in _TERMS for path in root.glob(pattern)]
        for path in (*needed, *terms, examples_folder(family)):
            self._take(path)
        self._unlinked: dict[str, bytes] = {}
        done: set[str] = set()
        while waiting := [page for page in self._pages if page not in done]:
            # The prose first, so that another page keeps its links to what the prose brings.
            page = min(waiting, key=lambda page: (not page.startswith("spec/"), page))
            self._follow_links(page)
            done.add(page)

    def as_packed(self) -> dict[str, bytes]:
        return dict(sorted((self.files | self._unlinked).items()))

    def _take(self, top: Path) -> None:
        for path in _files_beneath(top):
            name = path.relative_to(self._root).as_posix()
            if name in self.files or not _LITTER.isdisjoint(name.split("/")):
                continue
            # Many projects have git ignore every folder called `dist`.
            if name.startswith("schemas/dist/") or path.is_symlink() or name in self._repository:
                if path.resolve() != self._root.resolve() / name:
                    raise ToolError(
                        f"{name}: a release holds no symlink; a case lists its own in metadata"
                    )
                self.files[name] = read_bytes(path)
                self._pages += [name] if _is_page(name) else []

    def _follow_links(self, page: str) -> None:
        text = read_text(self._root / page)
        if not page.startswith("spec/"):
            gone = {link for link in links_in(text) if not self._holds(_target(page, link))}
            text = _INLINE_LINK.sub(lambda link: link[1] if link[2] in gone else link[0], text)
            if gone:
                self._unlinked[page] = text.encode()
        for link in links_in(text):
            if (target := _target(page, link)) and target in self._repository:
                self._take(self._root / target)
            if not self._holds(target):
                raise ToolError(
                    f"{page}: the link {quote(link)} would be dead in the archive, since it leads "
                    "to no file of the repository; mend it, or give a full address"
                )

    def _holds(self, target: str | None) -> bool:
        if target is None or target == "." or target in self.files:
            return True
        return any(name.startswith(f"{target}/") for name in self.files)


def _files_beneath(top: Path) -> Iterator[Path]:
    if top.is_dir() and not top.is_symlink():
        yield from (Path(entry.path) for entry in DISK.walk(str(top)) if entry.kind != "folder")
    elif top.exists():
        yield top


def _is_page(name: str) -> bool:
    """Among cases and examples, Markdown other than a README is a fixture."""
    is_fixture = name.startswith("examples/") and not name.endswith("/README.md")
    return name.endswith(".md") and not is_fixture and not re.match("conformance/.*/", name)


def _target(page: str, link: str) -> str | None:
    """The path in the repository that a link leads to. None for a full address or an anchor."""
    address = urlsplit(link)
    if address.scheme or address.netloc or not address.path:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(address.path)))
