"""Loads the Python that a manifest names, and says where in it something went wrong."""

import importlib
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FunctionType, GeneratorType, ModuleType, UnionType
from typing import Any, TypeVar

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.definition import (
    Confidence,
    Conventions,
    Definition,
    Finding,
    WalkFilter,
)
from computespec.kit.engine.manifest import Keys, Manifest
from computespec.kit.engine.parts import Part

Export = TypeVar("Export")
# A `sys.exit()` in a rule would otherwise end the run as a success.
BREAKAGES = (Exception, SystemExit)


def load_definition(manifest: Manifest, part: Part) -> Definition:
    source = manifest.settings(*part).rules
    if source is None:
        return Definition()
    keys = manifest.keys_of_setting(*part, "rules")
    definition = _load(manifest, keys, source, Definition)
    if not isinstance(definition.rules, tuple | list) or not all(map(callable, definition.rules)):
        problem = f"names {source}, whose rules must be a list of functions: rules=[first, second]"
        raise manifest.error(keys, problem)
    return definition._replace(
        find_root=_guarded(definition.find_root, str | None, "a folder's path as a str, or None"),
        pattern_messages=_all_guarded(definition.pattern_messages, str, "a str"),
    )


def load_conventions(manifest: Manifest) -> Conventions:
    if manifest.conventions is None:
        return Conventions()
    keys, source = ("conventions",), manifest.conventions
    loaded = _load(manifest, keys, source, Conventions)
    recognisers, secrets, read_catalog, lookalike, walk_filter = loaded
    if secrets:
        find = secrets.find
        secrets = secrets._replace(find=_guarded(lambda value: list(find(value)), list, "pointers"))
    return Conventions(
        _all_guarded(recognisers, Confidence, "a Confidence"),
        secrets,
        read_catalog and _guarded(read_catalog, frozenset, "a frozenset of names"),
        lookalike and _guarded(lookalike, Finding | None, "a Finding, or None"),
        _guarded_filter(walk_filter) if walk_filter else None,
    )


def _guarded_filter(make: Callable[[], WalkFilter]) -> Callable[[], WalkFilter]:
    return lambda: _guarded(_guarded(make, FunctionType, "a function")(), bool, "True or False")


def place_of(error: BaseException) -> str | None:
    """The innermost line of a specification's own code on the way to an exception."""
    import sysconfig
    import traceback

    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        return f"{error.filename}:{error.lineno}"
    machinery = (str(Path(__file__).parents[1]), importlib.__file__, "<")
    frames = traceback.extract_tb(error.__traceback__)
    frames_outside = [frame for frame in frames if not frame.filename.startswith(machinery)]
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    own = [frame for frame in frames_outside if not frame.filename.startswith(libraries)]
    # The code of an installed specification lies among the libraries.
    frame = own[-1] if own else next(iter(frames_outside), None)
    return f"{frame.filename}:{frame.lineno}" if frame else None


def place_of_function(function: Callable[..., Any], running: object = None) -> str:
    """Its first line, or the `yield` at which the generator `running` stands."""
    import inspect

    if isinstance(running, GeneratorType) and running.gi_frame:
        return f"{running.gi_code.co_filename}:{running.gi_frame.f_lineno}"
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)


def name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _guarded(
    function: Callable[..., Any], kind: type | UnionType, wanted: str
) -> Callable[..., Any]:
    """The function, but that its breaking or its wrong answer is a message with the place."""

    def call(*arguments: object) -> Any:
        try:
            answer = function(*arguments)
        except ToolError:
            raise
        except BREAKAGES as error:
            place = place_of(error) or place_of_function(function)
            raise ToolError(f"{place}: {name_of(function)} broke with {error!r}") from error
        if not isinstance(answer, kind):
            place = place_of_function(function)
            raise ToolError(f"{place}: {name_of(function)} returned {answer!r}, not {wanted}")
        return answer

    return call


def _all_guarded(
    functions: Mapping[str, Callable[..., Any]], kind: type, wanted: str
) -> dict[str, Callable[..., Any]]:
    return {name: _guarded(function, kind, wanted) for name, function in functions.items()}


def _load(manifest: Manifest, keys: Keys, source: str, kind: type[Export]) -> Export:
    """The `DEFINITION` or `CONVENTIONS` of `source`, which the manifest names under `keys`."""
    root = manifest.path.parent
    name = _module_name(manifest, keys, source) if source.endswith(".py") else source
    try:
        module = importlib.import_module(name)
    except BREAKAGES as error:
        place = place_of(error)
        if place is None and isinstance(error, ModuleNotFoundError | TypeError):
            problem = f"names {source}, which is neither a .py file nor an installed module"
            raise manifest.error(keys, problem) from None
        cause = error.msg if isinstance(error, SyntaxError) else error
        message = f"{place or root / source}: cannot be loaded: {type(error).__name__}: {cause}"
        if isinstance(error, ModuleNotFoundError):
            message += "; a file beside this one is imported as `from . import name`"
        raise ToolError(message.replace(f"{_package(root)}.", "")) from error
    export = getattr(module, kind.__name__.upper(), None)
    if not isinstance(export, kind):
        line = f"{kind.__name__.upper()} = {kind.__name__}(...)"
        raise manifest.error(keys, f"names {source}, which lacks `{line}`")
    return export


def _module_name(manifest: Manifest, keys: Keys, source: str) -> str:
    """Each repository is a package, so its modules import each other and hide no installed one."""
    root, path = manifest.path.parent, Path(source)
    if path.is_absolute() or ".." in path.parts or not (root / path).is_file():
        raise manifest.error(keys, f"names {source}, which is no file of this repository")
    parts = path.with_suffix("").parts
    if any("." in part for part in parts):
        raise manifest.error(keys, f"names {source}; Python cannot import a path with another dot")
    package = _package(root)
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(root)]
    importlib.invalidate_caches()
    return ".".join([package, *parts]).removesuffix(".__init__")


def _package(root: Path) -> str:
    return f"_specification_{os.fsencode(root).hex()}"
