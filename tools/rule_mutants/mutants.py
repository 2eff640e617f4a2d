"""Makes the mutants of one file.

`mutmut run` passes over decorated functions and constants, and starts pytest for each mutant. So
only its operators are used here, on every statement.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from textwrap import indent

import libcst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.mutators import mutation_operators

from rule_mutants.trials import Mutant

# What only words a message: calls of these, and whatever is assigned to these.
_WORDING_CALLS = {"quote", "listed", "counted", "suggestion", "nearest"}
_WORDING_NAMES = {"message", "advice", "hint", "words", "reason", "fault"}
_TYPE_ALIAS = re.compile("_?[A-Z][a-z]")


def mutants_of(path: Path, set_aside: Collection[str]) -> Iterator[Mutant]:
    """Each mutant of a file, except in the functions, classes and constants of `set_aside`."""
    source = path.read_text(encoding="utf-8")
    wrapper = MetadataWrapper(libcst.parse_module(source))
    positions, parents = wrapper.resolve(PositionProvider), wrapper.resolve(ParentNodeProvider)
    line_starts = [0, 0, *(found.end() for found in re.finditer("\n", source))]

    def lines_of(node: libcst.CSTNode) -> range | None:
        """The lines of the statement around a node, or only of its head if that has a body."""
        around = [node]
        while around[-1] in parents:
            around.append(parents[around[-1]])
        statement, *outer = (each for each in around if isinstance(each, libcst.BaseStatement))
        if not any(isinstance(each, libcst.FunctionDef) for each in outer):
            return None
        first, last = positions[statement].start.line, positions[statement].end.line
        if isinstance(statement, libcst.If | libcst.While | libcst.For):
            last = positions[statement.body].start.line
        return range(first, last + 1)

    for node in _mutable(wrapper.module, set_aside):
        for kind, _, operator in mutation_operators:
            for changed in operator(node) if isinstance(node, kind) else ():
                if not set(_unjudged_arguments(node)) <= set(changed.children):
                    continue
                span = positions[node]
                start = line_starts[span.start.line] + span.start.column
                end = line_starts[span.end.line] + span.end.column
                replacement = wrapper.module.code_for_node(changed)
                if isinstance(node, libcst.Match):
                    replacement = indent(replacement, " " * span.start.column).strip()
                yield Mutant(path, source, start, end, replacement, lines_of(node))


def _mutable(node: libcst.CSTNode, set_aside: Collection[str]) -> Iterator[libcst.CSTNode]:
    if isinstance(node, libcst.Annotation | libcst.Raise | libcst.Assert | libcst.ImportFrom):
        return
    if isinstance(node, libcst.Expr) and isinstance(node.value, libcst.SimpleString):
        return
    if _called(node) in _WORDING_CALLS or _defined(node) in {*_WORDING_NAMES, *set_aside}:
        return
    if _TYPE_ALIAS.match(_defined(node)) and isinstance(node, libcst.Assign):
        return
    yield node
    for child in node.children:
        if child not in _unjudged_arguments(node):
            yield from _mutable(child, set_aside)


def _unjudged_arguments(node: libcst.CSTNode) -> list[libcst.Arg]:
    if not isinstance(node, libcst.Call):
        return []
    if _called(node) in ("Finding", "finding"):
        # After the requirement and the place, only the code is normative.
        return [each for each in node.args[2:] if _name(each.keyword) != "code"]
    if _called(node) == "Definition":
        return [each for each in node.args if _name(each.keyword) != "rules"]
    return []


def _called(node: libcst.CSTNode) -> str:
    return _name(node.func) if isinstance(node, libcst.Call) else ""


def _defined(node: libcst.CSTNode) -> str:
    if isinstance(node, libcst.FunctionDef | libcst.ClassDef):
        return node.name.value
    if isinstance(node, libcst.Assign):
        return _name(node.targets[0].target)
    return _name(node.target) if isinstance(node, libcst.AugAssign | libcst.AnnAssign) else ""


def _name(node: libcst.CSTNode | None) -> str:
    if isinstance(node, libcst.Attribute):
        return node.attr.value
    return node.value if isinstance(node, libcst.Name) else ""
