"""The objects that a schema describes, and each field's types, presence and default."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import parts_for_entry
from computespec.kit.schemas.subschemas import IN_PLACE, Steps, children

# A number is an integer or a fraction, so that types intersect as sets do.
ANY_TYPE = frozenset({"string", "integer", "fraction", "boolean", "null", "array", "object"})
MEMBERS = ("additionalProperties", "patternProperties", "items", "prefixItems")
# Stands in a pointer for any key of a map, or any index of a list.
ANY_MEMBER = "{…}"
_PYTHON_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object"}
_FORBIDDEN: dict[str, Any] = {"enum": []}


class Branch(NamedTuple):
    """One side of an `if`, one alternative of a union, or a dependent schema."""

    fork: str
    side: int
    sides: int
    # The pointer of the subschema that a value passes to come this way, if there is one.
    test: str | None = None


# The branches that a document has to take for a subschema to apply.
Guard = frozenset[Branch]


class Layer(NamedTuple):
    """One of the subschemas that may apply to a value."""

    node: dict[str, Any]
    pointer: str
    guard: Guard


class Shape:
    """All the subschemas that may apply to one value."""

    def __init__(self, root: Any, starts: Iterable[tuple[str, Guard]]) -> None:
        self._root = root
        self.layers = [layer for start in starts for layer in _layers(root, *start)]

    @cached_property
    def fields(self) -> list["Field"]:
        """A name that separate branches declare is a field of each. Deeper branches refine it."""
        declared: dict[str, list[tuple[str, Guard]]] = {}
        for (_, name), pointer, guard in self._beneath("properties"):
            declared.setdefault(str(name), []).append((pointer, guard))
        fields = []
        for name, starts in declared.items():
            allowed = [
                guard for at, guard in starts if pointers.resolve(self._root, at) is not False
            ]
            for guard in dict.fromkeys(allowed):
                if not any(other < guard for other in allowed):
                    own = [(at, each - guard) for at, each in starts if each >= guard]
                    value = Shape(self._root, [*own, *self._for_other_keys(name, guard)])
                    fields.append(Field(name, guard, self, value, own))
        return fields

    @cached_property
    def members(self) -> "Shape":
        """Of a list's items, or a map's values."""
        starts = [(pointer, guard) for _, pointer, guard in self._beneath(*MEMBERS)]
        return Shape(self._root, [s for s in starts if pointers.resolve(self._root, s[0])])

    @property
    def identity(self) -> frozenset[tuple[str, Guard]]:
        """The same for values that hold the same things, such as two uses of one definition."""
        holding = {"properties", "required", *MEMBERS}
        return frozenset((at, guard) for node, at, guard in self.layers if node.keys() & holding)

    @property
    def types(self) -> frozenset[str]:
        return self._possible(frozenset(), ANY_TYPE, self._types_of)

    @property
    def is_map(self) -> bool:
        return any(isinstance(n.get("additionalProperties"), dict) for n, _, _ in self.layers)

    def has_fields(self) -> bool:
        return any(not field.guard for field in self.fields)

    def always_requires(self, name: str, guard: Guard) -> bool:
        absent = frozenset({"absent"})

        def states(layer: Layer) -> frozenset[str]:
            return frozenset() if name in layer.node.get("required", ()) else absent

        return not self._possible(guard, absent, states)

    def may_require(self, name: str) -> bool:
        return any(
            name in names
            for node, _, _ in self.layers
            for names in (node.get("required", ()), *node.get("dependentRequired", {}).values())
        )

    def with_keyword(self, keyword: str) -> Layer | None:
        """The first subschema that has a keyword whatever branch is taken."""
        return next((each for each in self.layers if keyword in each.node and not each.guard), None)

    def _beneath(self, *keywords: str) -> Iterator[tuple[Any, str, Guard]]:
        for node, pointer, guard in self.layers:
            for steps, _ in children(node):
                if steps[0] in keywords:
                    yield steps, pointers.join(pointer, *steps), guard

    def _for_other_keys(self, name: str, guard: Guard) -> Iterator[tuple[str, Guard]]:
        """Where one subschema names a key of another's map, what the map says holds too."""
        for node, pointer, own_guard in self.layers:
            if own_guard <= guard and name not in node.get("properties", ()):
                for steps, part in parts_for_entry(node, name):
                    if isinstance(part, dict):
                        yield pointers.join(pointer, *steps), frozenset()

    def _types_of(self, layer: Layer) -> frozenset[str]:
        holder, _, keyword = layer.pointer.rpartition("/")
        if keyword == "else" and any(each.fork == f"{holder}/if" for each in layer.guard):
            # Only an object can fail a test of its fields.
            test = pointers.resolve(self._root, holder).get("if")
            if isinstance(test, dict) and test.keys() <= {"required", "properties"}:
                return types_in(layer.node) & {"object"}
        return types_in(layer.node)

    def _possible(
        self,
        guard: Guard,
        everything: frozenset[str],
        allows: Callable[[Layer], frozenset[str]],
        layers: list[Layer] | None = None,
    ) -> frozenset[str]:
        """What every layer under `guard` allows, and some side of each fork beyond it."""
        layers = self.layers if layers is None else layers
        possible = everything.intersection(*(allows(e) for e in layers if e.guard <= guard))
        forks: dict[str, set[Branch]] = {}
        for layer in layers:
            if len(beyond := layer.guard - guard) == 1:
                forks.setdefault(min(beyond).fork, set()).update(beyond)
        for branches in forks.values():
            if len(branches) == min(branches).sides:
                sides = (
                    self._possible(
                        guard | {each}, everything, allows, [e for e in layers if each in e.guard]
                    )
                    for each in branches
                )
                possible &= frozenset().union(*sides)
        return possible


class Field(NamedTuple):
    name: str
    guard: Guard
    holder: Shape
    value: Shape
    # The entries of `properties` that declare or refine it.
    entries: list[tuple[str, Guard]]

    @property
    def declarations(self) -> list[str]:
        return [pointer for pointer, guard in self.entries if not guard]

    @property
    def pointer(self) -> str:
        return self.declarations[0]


class Form(NamedTuple):
    """An object as one branch of the schema has it: what a table of fields describes."""

    shape: Shape
    guard: Guard
    # In the document.
    pointer: str
    # The fields that hold it, and the values that choose its branch.
    labels: set[str]

    @property
    def own_fields(self) -> list[Field]:
        return [field for field in self.shape.fields if field.guard == self.guard]

    def field(self, name: str) -> Field | None:
        """Find a field by a table's name for it, such as `port`, `tls.verify` or `jobs[].id`."""
        fields = [f for f in self.shape.fields if f.guard <= self.guard or f.guard > self.guard]
        fields.sort(key=lambda field: len(field.guard ^ self.guard))
        if whole := next((field for field in fields if field.name == name), None):
            return whole
        found = None
        for segment in name.replace("[]", ".*").split("."):
            if found and (segment == "*" or segment.startswith("{")):
                fields = found.value.members.fields
            elif found := next((field for field in fields if field.name == segment), None):
                fields = found.value.fields
            else:
                return None
        return found


def forms_in(root: Any) -> list[Form]:
    """Every form of object in a document, nearest the root first, each at its shortest pointer."""
    top = Shape(root, [("", frozenset())])
    pending, labels = [(top, "", "")], {top.identity: set[str]()}
    for shape, pointer, label in pending:
        inner = [(f.value, pointers.join(pointer, f.name), f.name) for f in shape.fields]
        for each in (*inner, (shape.members, f"{pointer}/{ANY_MEMBER}", label)):
            if each[0].identity not in labels:
                pending.append(each)
            labels.setdefault(each[0].identity, set()).add(each[2])
    return [
        Form(shape, guard, pointer, labels[shape.identity] | set(_choosing(root, guard)))
        for shape, pointer, _ in pending
        for guard in dict.fromkeys(field.guard for field in shape.fields)
    ]


def shapes_at(root: Any, template: str) -> list[Shape]:
    """The values at a pointer of the prose, in which `{name}` stands for any segment."""
    shapes = [Shape(root, [("", frozenset())])]
    for segment in pointers.split(template):
        reached = []
        for shape in shapes:
            named = [f.value for f in shape.fields if f.name == segment or segment.startswith("{")]
            reached += named
            if shape.members.layers and (segment.startswith("{") or not named):
                reached.append(shape.members)
        shapes = list({tuple(e[1:] for e in each.layers): each for each in reached}.values())
    return shapes


def types_in(node: dict[str, Any]) -> frozenset[str]:
    """The types that one subschema's own keywords leave possible."""
    types = ANY_TYPE
    if "type" in node:
        named = {node["type"]} if isinstance(node["type"], str) else set(node["type"])
        types &= named | ({"integer", "fraction"} if "number" in named else set())
    if (choices := choices_in(node)) is not None:
        types &= {"null" if c is None else _PYTHON_TYPES.get(type(c), "fraction") for c in choices}
    return types


def choices_in(node: dict[str, Any]) -> list[Any] | None:
    return [node["const"]] if "const" in node else node.get("enum")


def _layers(root: Any, pointer: str, guard: Guard) -> Iterator[Layer]:
    node = pointers.resolve(root, pointer)
    if isinstance(node, bool):
        node = {} if node else _FORBIDDEN
    yield Layer(node, pointer, guard)
    if "$ref" in node:
        yield from _layers(root, node["$ref"].removeprefix("#"), guard)
    for steps, _ in children(node):
        if steps[0] in IN_PLACE - {"if", "not"}:
            inner = pointers.join(pointer, *steps)
            yield from _layers(root, inner, guard | _branch(node, pointer, steps))


def _branch(node: dict[str, Any], pointer: str, steps: Steps) -> set[Branch]:
    keyword, inner = steps[0], pointers.join(pointer, *steps)
    if keyword in ("then", "else"):
        test = f"{pointer}/if" if keyword == "then" and "if" in node else None
        return {Branch(f"{pointer}/if", int(keyword == "else"), 2, test)}
    if keyword in ("anyOf", "oneOf"):
        return {Branch(f"{pointer}/{keyword}", int(steps[-1]), len(node[keyword]), inner)}
    return set() if keyword == "allOf" else {Branch(inner, 0, 2)}


def _choosing(root: Any, guard: Guard) -> Iterator[str]:
    """Yield the values of a deciding field that lead into these branches."""
    tests = [(branch.test, frozenset[Branch]()) for branch in guard if branch.test]
    for field in Shape(root, tests).fields:
        for layer in field.value.layers:
            yield from map(str, choices_in(layer.node) or ())
