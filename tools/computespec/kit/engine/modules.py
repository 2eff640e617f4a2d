"""Loads the Python that a manifest names, and says where in it something went wrong."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.manifest import Manifest

Export = TypeVar("Export")


def load_export(
    manifest: Manifest, keys: tuple[str, ...], root: Path, source: str, kind: type[Export]
) -> Export:
    """The `DEFINITION` or `CONVENTIONS` of `source`, which the manifest names under `keys`."""
    is_file = source.endswith(".py")
    if is_file and not (root / source).is_file():
        raise manifest.error(keys, f"names {source}, which is no file of this repository")
    name = _module_name(root, source) if is_file else source
    try:
        module = importlib.import_module(name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            problem = f"names {source}, which is neither a .py file nor an installed module"
            raise manifest.error(keys, problem) from None
        raise ToolError(f"{place_of(error)}: cannot be loaded: {error!r}") from error
    export = getattr(module, kind.__name__.upper(), None)
    if not isinstance(export, kind):
        line = f"{kind.__name__.upper()} = {kind.__name__}(...)"
        raise manifest.error(keys, f"names {source}, which lacks `{line}`")
    return export


def place_of(error: BaseException) -> str:
    """The innermost line of a specification's own code on the way to an exception."""
    import traceback

    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}"
    frames = traceback.extract_tb(error.__traceback__)
    libraries = (str(Path(__file__).parents[1]), os.path.dirname(os.__file__), "<frozen")
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    frame = (own or frames)[-1]
    return f"{frame.filename}:{frame.lineno}"


def _module_name(root: Path, source: str) -> str:
    """Each repository is a package, so its modules import each other and hide no installed one."""
    package = f"_specification_{os.fsencode(root).hex()}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(root)]
    importlib.invalidate_caches()
    parts = Path(source).with_suffix("").parts
    return ".".join([package, *parts]).removesuffix(".__init__")
