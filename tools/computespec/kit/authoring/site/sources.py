"""Which of the repository's files the site may publish, and which become pages."""

import os
import shutil
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import ignored_paths
from computespec.kit.base.trees import DISK
from computespec.kit.engine.tables import SchemaTable

# Pages that the repository's own scripts write. Each is published as if it lay at the top.
BUILT_PAGES = "build/pages"


def is_authored(name: str) -> bool:
    """Whether a folder's entry is somebody's work, and not what a tool left there."""
    return not name.startswith(".") and name not in ("__pycache__", "node_modules")


class Repository:
    """Holds the paths that its readers could see anyway: none that git ignores, none outside."""

    def __init__(self, root: Path) -> None:
        self.root = root
        has_git = shutil.which("git")
        if not has_git and (rules := next(root.rglob(".gitignore"), None)):
            raise ToolError(f"{rules}: git is needed to keep what this ignores off the site")
        self._ignored = set(ignored_paths(str(root)) if has_git else ())

    def path_of(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.root)).as_posix()

    def __contains__(self, path: str) -> bool:
        if path.split("/")[0] in ("", "..") or not (self.root / path).exists():
            return False
        real, top = (self.root / path).resolve(), self.root.resolve()
        if not real.is_relative_to(top):
            return False
        return not (self.ignores(path) or self.ignores(real.relative_to(top).as_posix()))

    def ignores(self, path: str) -> bool:
        steps = path.split("/")
        lineage = ("/".join(steps[: at + 1]) for at in range(len(steps)))
        return ".git" in map(str.lower, steps) or not self._ignored.isdisjoint(lineage)


def written_pages(repository: Repository) -> dict[str, Path]:
    """Find the Markdown files that people wrote, by their paths in the repository."""
    root = repository.root
    top = (path for path in sorted(root.glob("*.md")) if path.is_file() and is_authored(path.name))
    found = [*top, *_markdown_in(root / "docs"), *_markdown_in(root / "adr")]
    pages = {path.relative_to(root).as_posix(): path for path in found}
    return {source: path for source, path in pages.items() if source in repository}


def pages_about(tables: list[SchemaTable], repository: Repository) -> dict[str, Path]:
    """Find the Markdown files that the tables' `markdown` names, as files or by their folders."""
    schemas = (schema for table in tables for schema in table.schemas)
    named = (Path(path) for schema in schemas for path in schema.paths("markdown"))
    found = (page for path in named for page in _markdown_in(path) or [path])
    pages = {repository.path_of(path): path for path in found if path.suffix == ".md"}
    return {source: path for source, path in pages.items() if source in repository}


def built_pages(root: Path) -> dict[str, Path]:
    """Find the Markdown files that scripts wrote, by the paths that they are published at."""
    folder = root / BUILT_PAGES
    return {path.relative_to(folder).as_posix(): path for path in _markdown_in(folder)}


def _markdown_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    entries = DISK.walk(str(folder), lambda entry: is_authored(os.path.basename(entry.name)))
    paths = (Path(entry.path) for entry in entries if entry.name.endswith(".md"))
    return [path for path in paths if path.is_file()]
