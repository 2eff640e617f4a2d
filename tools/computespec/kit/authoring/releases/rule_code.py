"""Finds the code of a family's rules, and what has changed in it. None of it is run here."""

import ast
import hashlib
import importlib.util
import operator
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.files import read_bytes
from computespec.kit.base.trees import Tree

# What rules import of the tool is the kit, and no family's own code.
_KIT = re.compile(r"computespec(\.(kit|rules)(\..*)?)?")
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: lambda base, power: float(base) ** power,
    ast.LShift: lambda number, bits: number * 2.0**bits,
}
Constant = str | int | float


class Unit(NamedTuple):
    """A top-level statement, such as a function, or a data file that the code names."""

    # Equal for two units that differ only in layout, comments and docstrings.
    spelling: str
    defines: frozenset[str]
    uses: frozenset[str]
    constants: frozenset[Constant]


class RuleChange(NamedTuple):
    # The constants that the edit added or took away.
    fresh: set[Constant]
    # Those of the edited code, and of the code that it uses or that uses it.
    nearby: set[Constant]
    today: set[Unit]

    def fingerprint(self, requirement: str) -> str:
        """Identify today's code for one requirement: what names it, and all that this uses."""
        units = {unit for unit in self.today if requirement in unit.constants} or set(self.today)
        while more := _used_by(units, self.today) - units:
            units |= more
        spelling = "\n".join(sorted(unit.spelling for unit in units))
        return hashlib.sha256(spelling.encode()).hexdigest()[:10]


def import_root(root: Path, source: str) -> Path | None:
    """The folder of the repository from which a manifest's `rules` is imported, if there is one."""
    if source.endswith(".py"):
        return root
    found = importlib.util.find_spec(source.partition(".")[0])
    if found is None or found.origin is None:
        return None
    folder = Path(found.origin).resolve().parents[1 if found.submodule_search_locations else 0]
    is_installed = "site-packages" in folder.parts
    return folder if folder.is_relative_to(root) and not is_installed else None


def units_of(tree: Tree, root: Path, source: str | None) -> set[Unit]:
    """The code that `source` names in a repository, with what it imports from there."""
    top = import_root(root, source) if source else None
    if source is None or top is None:
        return set()
    paths = [top / source] if source.endswith(".py") else _files_of(top, source)
    units: set[Unit] = set()
    for path in paths:
        if tree.kind(str(path)) != "file":
            continue
        data = read_bytes(path, tree=tree)
        try:
            module = ast.parse(data) if path.suffix == ".py" else None
        except (SyntaxError, ValueError):
            module = None
        if module is None:
            units.add(_unit_of_data(path.name, data))
            continue
        own = {_unit(statement) for statement in module.body if not _is_docstring(statement)}
        named = [each for unit in own for each in unit.constants if isinstance(each, str)]
        beside = [path.parent / name for name in named if re.fullmatch(r"[\w/-]+\.\w+", name)]
        further = (
            Path(os.path.normpath(each)) for each in (*_imported(module, path, top), *beside)
        )
        paths += {each for each in further if each.is_relative_to(root)}.difference(paths)
        units |= own
    return units


def rule_change(then: set[Unit], now: set[Unit]) -> RuleChange | None:
    if then == now:
        return None
    removed, added = then - now, now - then
    edited = removed | added
    names = {name for unit in edited for name in unit.defines}
    around = edited | {unit for unit in now if unit.uses & names}
    # By name, so that a constant is fresh in one function though another edited one has it.
    before, after = (
        {(unit.defines, each) for unit in units for each in unit.constants}
        for units in (removed, added)
    )
    fresh = {constant for _, constant in before ^ after}
    nearby = {each for unit in around | _used_by(around, now) for each in unit.constants}
    return RuleChange(fresh, nearby, now)


def _used_by(users: Iterable[Unit], units: set[Unit]) -> set[Unit]:
    names = {name for user in users for name in user.uses}
    return {unit for unit in units if unit.defines & names}


def _files_of(folder: Path, dotted: str) -> list[Path]:
    """Where a module may be: in a file of its name, or in a package."""
    path = folder.joinpath(*dotted.split("."))
    return [path.with_name(f"{path.name}.py"), path / "__init__.py"]


def _imported(module: ast.Module, path: Path, top: Path) -> Iterator[Path]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            folder, names = top, [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            folder = path.joinpath(*[".."] * node.level) if node.level else top
            parent = [node.module] if node.module else []
            names = [*parent, *(".".join([*parent, each.name]) for each in node.names)]
        else:
            continue
        yield from (
            f for name in names if not _KIT.fullmatch(name) for f in _files_of(folder, name)
        )


def _unit(statement: ast.stmt) -> Unit:
    nodes = list(_without_docstrings(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        defines = {statement.name}
    else:
        defines = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    uses = {each.id for each in names} | {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    constants = {each for each in map(_constant, nodes) if each is not None}
    # Unlike `ast.dump`, this is the same in every version of Python.
    words = (
        ascii([type(node).__name__, *(v for _, v in ast.iter_fields(node) if _is_scalar(v))])
        + str(len(list(ast.iter_child_nodes(node))))
        for node in nodes
    )
    return Unit(" ".join(words), frozenset(defines), frozenset(uses), frozenset(constants))


def _unit_of_data(name: str, data: bytes) -> Unit:
    words = re.findall(r"[\w./-]+", data.decode(errors="replace"))
    constants = frozenset(int(w) if re.fullmatch("[0-9]{1,18}", w) else w for w in words)
    return Unit(hashlib.sha256(data).hexdigest(), frozenset([name]), frozenset(), constants)


def _without_docstrings(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not _is_docstring(child):
            yield from _without_docstrings(child)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | bytes | int | float)


def _constant(node: ast.AST) -> Constant | None:
    """The value of a literal, or of arithmetic on numbers such as `5 * 1024`."""
    match node:
        case ast.Constant(value=str() | int() | float() as value) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(op=ast.USub()) if isinstance(
            inner := _constant(node.operand), int | float
        ):
            return -inner
        case ast.BinOp() if type(node.op) in _ARITHMETIC:
            sides = _constant(node.left), _constant(node.right)
            if all(isinstance(each, int | float) for each in sides):
                try:
                    result = _ARITHMETIC[type(node.op)](*sides)
                    return int(result) if result == int(result) else float(result)
                except (ArithmeticError, TypeError, ValueError):
                    return None
    return None
