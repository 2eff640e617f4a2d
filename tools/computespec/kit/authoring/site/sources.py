"""The repository's Markdown files that become pages."""

import os
from pathlib import Path

from computespec.kit.base.trees import DISK

# Pages that the repository's own scripts write. Each is published as if it lay at the top.
BUILT_PAGES = "build/pages"


def is_authored(name: str) -> bool:
    """Whether a folder's entry is somebody's work, and not what a tool left there."""
    return not name.startswith(".") and name not in ("__pycache__", "node_modules")


def written_pages(root: Path) -> dict[str, Path]:
    """Find the Markdown files that people wrote, by their paths in the repository."""
    top = (path for path in sorted(root.glob("*.md")) if path.is_file() and is_authored(path.name))
    found = [*top, *_markdown_in(root / "docs"), *_markdown_in(root / "adr")]
    return {path.relative_to(root).as_posix(): path for path in found}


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
