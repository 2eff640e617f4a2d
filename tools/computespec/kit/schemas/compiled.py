"""A bundle, compiled: verdicts from jsonschema-rs, and which subschemas apply where."""

import copy
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.first_engine import Engine, Verdict, standalone
from computespec.kit.schemas.respelling import UnreliablePattern
from computespec.kit.schemas.subschemas import IN_PLACE, UNIONS, Steps, Subschema, children

# A subschema, the steps to it, and the key or index of the value that it applies to.
_Child = tuple[Steps, Subschema, Any]
_FOR_ENTRIES = {"properties", "patternProperties", "additionalProperties", "prefixItems", "items"}
_APPLYING = IN_PLACE - {"if", "not"}
# jsonschema-rs heeds `dependencies` in every draft.
_DEPENDENT = ("dependentSchemas", "dependencies")
# Fewer members are walked in less time than their subschemas take to compile.
_MANY = 40
_MOST_COMPILED = 4096
_compiled: dict[tuple[str, bool], Callable[[Any], bool]] = {}


class Application(NamedTuple):
    """One subschema applied to one value."""

    node: Subschema
    value: Any
    pointer: str
    # The requirement ids in the `$comment`s on the way here, innermost first.
    requirements: tuple[str, ...] = ()
    # Beneath a `then` or an `else`, the nearest description, which says why it applies.
    reason: str | None = None
    # What brought it to bear, and the way from that one's subschema to this.
    parent: "Application | None" = None
    steps: Steps | tuple[()] = ()

    @property
    def location(self) -> str:
        """The pointer of the subschema, if the walk began at the root."""
        at, way = self, ""
        while at.parent and isinstance(at.parent.node, dict):
            if at.steps == ("$ref",):
                return target_pointer(at.parent.node) + way
            at, way = at.parent, pointers.join("", *at.steps) + way
        return way


def compile_schema(node: Subschema, *, formats: bool = False) -> jsonschema_rs.Validator:
    """The engine's own validator, for its errors. For a verdict, use `verdict_of`."""
    return Engine(node, formats=formats).validator


def verdict_of(root: Subschema, *, formats: bool = False) -> Verdict:
    """Compile a schema in the normal form to the test of whether it accepts a value."""
    return Engine(root, formats=formats).accepts


def compiled_test(node: dict[str, Any], *, formats: bool = False) -> Callable[[Any], bool]:
    """Whether a value passes a subschema that has no `$ref`. Each is compiled once."""
    key = repr(node), formats
    if (test := _compiled.get(key)) is None:
        if len(_compiled) >= _MOST_COMPILED:
            _compiled.clear()
        test = _compiled[key] = verdict_of(node, formats=formats)
    return test


def pattern_fault(pattern: str) -> str | None:
    """Why a pattern cannot be used, as the rest of a sentence about it."""
    try:
        compiled_test({"pattern": pattern})
    except UnreliablePattern as error:
        return str(error)
    except ToolError:
        return "is not a regular expression"
    return None


class CompiledSchema:
    """A schema in the normal form, as a bundle is and as `loading` gives."""

    def __init__(self, root: dict[str, Any], *, formats: bool = False) -> None:
        self.root = root
        self.formats = formats
        self.engine = Engine(root, formats=formats)
        self.accepts = self.engine.accepts
        # By the identity of a subschema. Each is kept, so that no other can take its identity.
        self._parts: dict[int, tuple[Subschema, Verdict]] = {}
        self._keywords: dict[tuple[int, str], tuple[Subschema, Verdict]] = {}
        self._enums: dict[int, dict[str, Any] | None] = {}
        self._in_place_of: dict[int, tuple[Subschema, list[dict[str, Any]]]] = {}

    def satisfies(self, node: Subschema, value: Any) -> bool:
        """Whether `value` passes one subschema of this schema."""
        if isinstance(node, bool):
            return node
        if id(node) not in self._parts:
            self._parts[id(node)] = node, self.part(node)
        return self._parts[id(node)][1](value)

    def meets(self, node: dict[str, Any], keyword: str, value: Any) -> bool:
        """Whether `value` passes one keyword that holds no subschema."""
        if (id(node), keyword) not in self._keywords:
            test = compiled_test({keyword: node[keyword]}, formats=self.formats)
            self._keywords[id(node), keyword] = node, test
        return self._keywords[id(node), keyword][1](value)

    def as_enum(self, branches: list[Subschema]) -> dict[str, Any] | None:
        """For a union whose branches each have a `const`, the `enum` of those. Else None."""
        if id(branches) not in self._enums:
            values = [
                each["const"] for each in branches if isinstance(each, dict) and "const" in each
            ]
            self._enums[id(branches)] = {"enum": values} if len(values) == len(branches) else None
        return self._enums[id(branches)]

    def is_unknown(self, value: Any) -> bool:
        """Whether a value stands for one that cannot be known. Only a subclass has any."""
        return False

    def surely_satisfies(self, node: Subschema, value: Any) -> bool:
        """Whether it does whatever its unknown parts are, where `satisfies` says that it may."""
        return self.satisfies(node, value)

    def part(self, node: dict[str, Any]) -> Verdict:
        """The verdict of a subschema, which may refer to this schema's definitions."""
        if node is self.root:
            return self.accepts
        if "'$ref'" not in repr(node):
            return compiled_test(node, formats=self.formats)
        return self.engine.part(node) or verdict_of(
            standalone(self.root, node), formats=self.formats
        )

    def target(self, node: dict[str, Any]) -> Subschema:
        """The subschema that a node's `$ref` names."""
        found: Subschema = pointers.resolve(self.root, target_pointer(node))
        return found

    def applications(
        self, start: Application, *, skip_passing: bool = False
    ) -> Iterator[Application]:
        """`start` and all that it brings to bear, through the branches that the value takes.

        Of an `anyOf` or `oneOf`, only branches that pass are entered. With `skip_passing`, what
        passes may be left out, which spares a search for faults most of a large document.
        """
        pending = [start]
        # References may lead to one definition by many ways.
        referred_to: set[tuple[int, str]] = set()
        while pending:
            at = pending.pop()
            node, value, pointer, ids, reason = at[:5]
            if at.steps == ("$ref",) and isinstance(node, dict):
                if (id(node), pointer) in referred_to:
                    continue
                referred_to.add((id(node), pointer))
            if isinstance(node, dict):
                if "$comment" in node:
                    ids = (*node["$comment"].split(), *ids)
                if reason is not None:
                    reason = node.get("description", reason)
                at = Application(node, value, pointer, ids, reason, at.parent, at.steps)
                beneath = [
                    Application(part, value, pointer, ids, _reason(steps, reason), at, steps)
                    for steps, part in self._in_place(node, value, branches=not skip_passing)
                ]
                is_sifted = skip_passing and isinstance(value, dict | list) and len(value) > _MANY
                for steps, part, key in (*_children(node, value), *self._left_over(node, value)):
                    if not (is_sifted and self.satisfies(part, value[key])):
                        inner = pointers.join(pointer, key)
                        beneath.append(Application(part, value[key], inner, ids, reason, at, steps))
                pending += reversed(beneath)
            yield at

    def in_place(self, node: Subschema) -> list[dict[str, Any]]:
        """The node, and each subschema that may apply to the same value, whatever that is."""
        if id(node) not in self._in_place_of:
            self._in_place_of[id(node)] = node, self._gather_in_place(node)
        return self._in_place_of[id(node)][1]

    def _gather_in_place(self, node: Subschema) -> list[dict[str, Any]]:
        found = {id(node): node} if isinstance(node, dict) else {}
        parts = list(found.values())
        for part in parts:
            inner = [each for _, each in children({k: part[k] for k in part if k in _APPLYING})]
            for each in [*inner, self.target(part) if "$ref" in part else True]:
                if isinstance(each, dict) and id(each) not in found:
                    found[id(each)] = each
                    parts.append(each)
        return parts

    def unevaluated(self, node: dict[str, Any], value: Any) -> list[Any]:
        """The keys or indexes that are left for the node's own `unevaluated…` keyword."""
        keyword = "unevaluatedProperties" if isinstance(value, dict) else "unevaluatedItems"
        left = list(value if isinstance(value, dict) else range(len(value)))
        parts: list[Subschema] = [node]
        seen = set()
        for part in parts:
            if isinstance(part, dict) and id(part) not in seen:
                seen.add(id(part))
                if part is not node and keyword in part:
                    return []
                left = [key for key in left if not self._evaluates(part, value, key)]
                parts += [inner for _, inner in self._in_place(part, value)]
                for branches in (part.get(union, ()) for union in UNIONS):
                    # A union that fails is reported itself, and its fields are no strays.
                    if not any(self.satisfies(branch, value) for branch in branches):
                        parts += branches
                if "if" in part and self.satisfies(part["if"], value):
                    parts.append(part["if"])
                    if not self.surely_satisfies(part["if"], value):
                        parts += [part.get("then", True), part.get("else", True)]
        return left

    def _evaluates(self, node: dict[str, Any], value: Any, key: Any) -> bool:
        if parts_for_entry(node, key):
            return True
        return isinstance(value, list) and self.satisfies(node.get("contains", False), value[key])

    def _left_over(self, node: dict[str, Any], value: Any) -> list[_Child]:
        # As with `additionalProperties`, the stray keys of a closed object are not entered.
        if isinstance(value, dict) and isinstance(node.get("unevaluatedProperties"), dict):
            keyword = "unevaluatedProperties"
        elif isinstance(value, list) and "unevaluatedItems" in node:
            keyword = "unevaluatedItems"
        else:
            return []
        return [((keyword,), node[keyword], key) for key in self.unevaluated(node, value)]

    def _in_place(
        self, node: dict[str, Any], value: Any, *, branches: bool = True
    ) -> Iterator[tuple[Steps, Subschema]]:
        if "$ref" in node:
            yield ("$ref",), self.target(node)
        yield from ((("allOf", index), part) for index, part in enumerate(node.get("allOf", ())))
        if "if" in node:
            if self.surely_satisfies(node["if"], value):
                yield ("then",), node.get("then", True)
            elif not self.satisfies(node["if"], value):
                yield ("else",), node.get("else", True)
        for keyword in UNIONS if branches else ():
            for index, branch in enumerate(node.get(keyword, ())):
                if self.satisfies(branch, value):
                    yield (keyword, index), branch
        for keyword in _DEPENDENT if isinstance(value, dict) else ():
            for key, part in node.get(keyword, {}).items():
                if key in value and not isinstance(part, list):
                    yield (keyword, key), part


def _reason(steps: Steps, inherited: str | None) -> str | None:
    if steps[0] == "$ref":
        # A definition's descriptions are hover text, and explain no condition.
        return None
    return "" if steps[0] in ("then", "else", *_DEPENDENT) else inherited


def target_pointer(node: dict[str, Any]) -> str:
    """Where a `$ref` of the normal form leads."""
    reference: str = node["$ref"]
    return reference.removeprefix("#")


def parts_for_key(node: dict[str, Any], key: str) -> list[tuple[Steps, Subschema]]:
    """The subschemas that name a key, in `properties` or `patternProperties`."""
    found: list[tuple[Steps, Subschema]] = []
    if key in node.get("properties", ()):
        found.append((("properties", key), node["properties"][key]))
    for pattern, part in node.get("patternProperties", {}).items():
        if compiled_test({"pattern": pattern})(key):
            found.append((("patternProperties", pattern), part))
    return found


def parts_for_entry(node: dict[str, Any], key: str | int) -> list[tuple[Steps, Subschema]]:
    """The subschemas that a node applies to one key of a mapping, or one index of a list.

    The `unevaluated` keywords are left out, since they depend on the rest of the value.
    """
    if isinstance(key, str):
        found, rest = parts_for_key(node, key), "additionalProperties"
    else:
        prefix, rest = node.get("prefixItems", ()), "items"
        found = [(("prefixItems", key), prefix[key])] if key < len(prefix) else []
    return found or ([((rest,), node[rest])] if rest in node else [])


def _children(node: dict[str, Any], value: Any) -> Iterator[_Child]:
    if isinstance(value, dict | list) and not _FOR_ENTRIES.isdisjoint(node):
        for key in value if isinstance(value, dict) else range(len(value)):
            for steps, part in parts_for_entry(node, key):
                # A closed object is at fault itself; its stray keys are not entered.
                if isinstance(part, dict) or steps != ("additionalProperties",):
                    yield steps, part, key


def effective_value(schema: CompiledSchema, value: Any) -> Any:
    """A copy of a valid value, with each absent field that has a default set to it."""
    filled = copy.deepcopy(value)
    for at in schema.applications(Application(schema.root, value, "")):
        if isinstance(at.node, dict) and isinstance(at.value, dict):
            target = pointers.resolve(filled, at.pointer)
            for name, field in at.node.get("properties", {}).items():
                while isinstance(field, dict) and "default" not in field and "$ref" in field:
                    field = schema.target(field)
                if isinstance(field, dict) and "default" in field:
                    target.setdefault(name, copy.deepcopy(field["default"]))
    return filled
