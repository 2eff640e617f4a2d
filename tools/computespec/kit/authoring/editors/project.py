"""Puts the bundles and their file associations into a project."""

import codecs
import os
from pathlib import Path

from computespec.kit.authoring import bundler
from computespec.kit.authoring.editors.catalog import associations
from computespec.kit.authoring.editors.settings import associate
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, read_text, write_atomically
from computespec.kit.engine.specification import Specification

SETTINGS = ".vscode/settings.json"
# Not under .vscode, where many projects ignore everything but the settings.
BUNDLES = ".computespec"
LARGEST_SETTINGS = 1024 * 1024


def set_up(specification: Specification, project: Path) -> list[str]:
    """The files that had to be written. Every refusal comes before the first write."""
    files: dict[str, bytes] = {}
    globs_by_url = {}
    replaced: dict[str, str] = {}
    for versions, schema, globs in associations(specification):
        paths = [*(family.bundle_path for family in versions), schema]
        names = {
            path: f"{BUNDLES}/{path.relative_to(specification.root / bundler.BUNDLES).as_posix()}"
            for path in paths
        }
        for path, name in names.items():
            if os.path.realpath(project / name) != os.path.join(os.path.realpath(project), name):
                raise ToolError(f"{project / name}: is reached through a link; remove the link")
            files[name] = read_bytes(path)
        url = f"./{names.pop(schema)}"
        globs_by_url[url] = globs
        # Set up while the family had one version, an editor would hold every document to that.
        replaced |= {f"./{name}": url for name in names.values()}
    try:
        # Last, so that the settings never name a bundle that is not there.
        files[SETTINGS] = _settings(project / SETTINGS, globs_by_url, replaced)
        changed = [name for name, data in files.items() if _current(project / name) != data]
    except ToolError as error:
        raise ToolError(f"{error}; nothing was changed") from None
    for name in changed:
        write_atomically(project / name, files[name])
    return changed


def _settings(path: Path, globs_by_url: dict[str, list[str]], replaced: dict[str, str]) -> bytes:
    data = _current(path)
    text = read_text(path, LARGEST_SETTINGS) if data else ""
    mark = codecs.BOM_UTF8 if data and data.startswith(codecs.BOM_UTF8) else b""
    return mark + associate(str(path), text, globs_by_url, replaced).encode()


def _current(path: Path) -> bytes | None:
    for folder in path.parents:
        if os.path.lexists(folder) and not folder.is_dir():
            raise ToolError(f"{folder}: is not a folder")
    return read_bytes(path) if os.path.lexists(path) else None
