"""What a value is like, from all the subschemas that apply to it, in words for its writer."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from markupsafe import Markup

from computespec.kit.authoring.site.conditions import (
    DISTINCT,
    Path,
    constraints,
    is_plain,
    literal,
    types,
    worded,
)
from computespec.kit.base import pointers
from computespec.kit.base.text import listed
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS, UNIONS, Subschema

Keywords = dict[str, Any]
_SHAPING = APPLICATORS - DEFINITIONS
# A pattern for the names that start with some text, such as `^x-`.
_PREFIX = re.compile(r"\^([\w-]+)(?:\.[*+]\$?)?")
# Alternatives may hold each other without end.
_DEEPEST = 3


class Shape:
    """`nodes` are subschemas of `root`, a schema in the normal form."""

    def __init__(self, root: Subschema, nodes: list[Any]) -> None:
        self._root = root
        self.is_forbidden = any(node is False for node in nodes)
        # The nodes, and all that applies whenever they do.
        self.parts: list[Keywords] = list({id(each): each for each in self._parts(nodes)}.values())

    def _parts(self, nodes: list[Any]) -> Iterator[Keywords]:
        for node in nodes:
            if isinstance(node, dict):
                yield node
                if "$ref" in node:
                    yield from self._parts([pointers.resolve(self._root, target_pointer(node))])
                yield from self._parts(node.get("allOf", []))

    def of(self, *nodes: Any) -> "Shape":
        return Shape(self._root, list(nodes))

    def first(self, keyword: str, otherwise: Any = None) -> Any:
        return next((part[keyword] for part in self.parts if keyword in part), otherwise)

    def each(self, keyword: str) -> list[Any]:
        """The entries of a keyword that holds a list, from every part."""
        return [entry for part in self.parts for entry in part.get(keyword, ())]

    def under(self, keyword: str) -> "Shape":
        return self.of(*(part.get(keyword) for part in self.parts))

    @property
    def title(self) -> str:
        return str(self.first("title", ""))

    @property
    def identity(self) -> frozenset[int]:
        """The same for two values that have the same fields. Empty if it has none."""
        return frozenset(id(part) for part in self.parts if not _SHAPING.isdisjoint(part))

    @cached_property
    def _patterns(self) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {}
        for part in self.parts:
            for pattern, member in part.get("patternProperties", {}).items():
                found.setdefault(pattern, []).append(member)
        return found

    @cached_property
    def key_pattern(self) -> str | None:
        """For a map whose names the user chooses, the one pattern that they have to match."""
        free = [each for each in self._patterns if not _PREFIX.fullmatch(each)]
        is_map = not self.each("properties") and not self.under("additionalProperties").parts
        return free[0] if is_map and len(free) == 1 else None

    @cached_property
    def members(self) -> dict[str, "Shape"]:
        """The fields by name. One that a pattern names is `x-…`, or else `/pattern/`."""
        found: dict[str, list[Any]] = {}
        for part in self.parts:
            for name, member in part.get("properties", {}).items():
                found.setdefault(name, []).append(member)
        for pattern, members in self._patterns.items():
            if pattern != self.key_pattern:
                prefix = _PREFIX.fullmatch(pattern)
                found[f"{prefix[1]}…" if prefix else f"/{pattern}/"] = members
        return {name: self.of(*nodes) for name, nodes in found.items()}

    @property
    def items(self) -> "Shape":
        return self.under("items")

    @property
    def entries(self) -> "Shape":
        """The values of a map."""
        if self.key_pattern is not None:
            return self.of(*self._patterns[self.key_pattern])
        return self.under("additionalProperties")

    @property
    def unions(self) -> list[tuple[str, list["Shape"]]]:
        """Each `anyOf` and `oneOf`, with its branches."""
        found = ((key, part[key]) for part in self.parts for key in UNIONS if key in part)
        return [(key, [self.of(branch) for branch in branches]) for key, branches in found]

    @cached_property
    def forms(self) -> list["Shape"]:
        """The ways to write it. A union of unions is one list."""
        unions = (own for _, own in self.unions if not all(each.only_requires for each in own))
        branches = (branch for own in unions for branch in own)
        flat = (form for each in branches for form in (each.forms if each._is_union else [each]))
        return [form for form in flat if not form.is_forbidden]

    @property
    def _is_union(self) -> bool:
        return bool(self.unions) and not self.members and not any(map(types, self.parts))

    @property
    def only_requires(self) -> bool:
        """Whether it asks for some fields, and says nothing else."""
        asks = not self.identity and not self.phrases and self._stated_types in ([], ["object"])
        return asks and bool(self.each("required"))

    @property
    def _stated_types(self) -> list[str]:
        stated = [types(part) for part in self.parts if "type" in part]
        common = [kind for kind in next(iter(stated), []) if all(kind in each for each in stated)]
        return common or next(iter(stated), [])

    def kinds(self, plural: str = "", depth: int = 0) -> list[str]:
        """Its types, such as `list of strings`. With `plural` as "s", `lists of strings`."""
        if depth > _DEEPEST:
            return []
        stated = self._stated_types or (["object"] if self.members else [])
        if self.forms and (not stated or all(form._stated_types for form in self.forms)):
            each_form = [form.kinds(plural, depth + 1) for form in self.forms]
            return (
                list(dict.fromkeys(k for own in each_form for k in own)) if all(each_form) else []
            )
        return [self._kind(each, plural, depth) for each in stated]

    @property
    def type(self) -> str:
        kinds = self.kinds()
        # "map of strings or nulls or list of strings" could be read in two ways.
        if len(kinds) > 1:
            kinds = [re.sub("^(.*?) (of .* or .*)", r"\1 (\2)", each) for each in kinds]
        return listed(kinds)

    def distinction(self, rivals: list["Shape"]) -> Keywords | None:
        """A test that tells this form of an object from the others, if one field does."""
        others = [each for each in rivals if each is not self and each.members]
        if not others:
            return None
        common = {n: m for n, m in self.members.items() if all(n in o.members for o in others)}
        for name, member in common.items():
            if member._choices and all(o.members[name]._choices != member._choices for o in others):
                return {"required": [name], "properties": {name: {"enum": member._choices}}}
        shared = {name for each in others for name in each.each("required")}
        if own := [name for name in self.each("required") if name not in shared]:
            return {"required": own[:1]}
        for name, member in common.items():
            stated = member._stated_types
            if stated and all(each.members[name]._stated_types != stated for each in others):
                return {"required": [name], "properties": {name: {"type": stated}}}
        own = [name for name in self.members if not any(name in each.members for each in others)]
        return {"required": own} if len(own) == 1 else None

    @property
    def _choices(self) -> list[Any]:
        return [part["const"] for part in self.parts if "const" in part] or self.first("enum", [])

    def _kind(self, name: str, plural: str, depth: int) -> str:
        is_map = name == "object" and (self.key_pattern or self.entries.parts)
        if name != "array" and (not is_map or self.each("properties")):
            return name + plural
        noun, inner = ("map", self.entries) if is_map else ("list", self.items)
        held = "" if plural else listed(inner.kinds("s", depth + 1))
        return f"{noun} of {held}" if held else noun + plural

    @property
    def phrases(self) -> list[Markup]:
        """What it is, besides its type. Each can follow "is"."""
        return list(dict.fromkeys(phrase for part in self.parts for phrase in constraints(part)))

    @property
    def examples(self) -> list[Markup]:
        return [literal(each) for each in self.each("examples")]

    def bans(self, path: Path, present: frozenset[Path]) -> list[Markup]:
        """Each `not` that takes more than a phrase."""
        tests = (part["not"] for part in self.parts if isinstance(part.get("not"), dict))
        worded_tests = (worded(test, path, present) for test in tests if not is_plain(test))
        return ["It is not allowed that " + words for words in worded_tests]

    def facts(self) -> list[Markup]:
        """Sentences, without their full stops, on it and on its items, names and values."""
        facts = [_sentence(phrase) for phrase in self.phrases]
        if self.first("format"):
            facts.append(Markup("In the format ") + literal(self.first("format")))
        names = self.under("propertyNames")
        if self.key_pattern is not None and self.key_pattern.strip("^$") not in (".*", ".+"):
            names = self.of(*names.parts, {"pattern": self.key_pattern})
        inner = (("item", self.items), ("key", names), ("value", self.entries))
        facts += [f"Each {noun} is " + phrase for noun, each in inner for phrase in each.phrases]
        for part in (each for each in self.parts if "contains" in each):
            least, most = part.get("minContains", 1), part.get("maxContains")
            count = f"at least {least}" if most is None else f"{least} to {most}"
            words = worded(part["contains"], ("item",), frozenset({("item",)}))
            facts.append(f"For {count} of its items, " + words)
        facts += [] if self.members else self.bans(("value",), frozenset({("value",)}))
        facts += ["Default: " + literal(p["default"]) for p in self.parts if "default" in p][:1]
        for noun, each in inner:
            article = "An" if noun == "item" else "A"
            facts += [f"{article} {noun} may be " + example for example in each.examples]
        return facts


def _sentence(phrase: Markup) -> Markup:
    if phrase == DISTINCT:
        return Markup("No item may appear twice")
    return Markup(phrase[0].upper()) + phrase[1:]
