"""The definitions of a file, which others refer to by name whether or not its root uses them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote as escape
from urllib.parse import unquote

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import mapping_at, same_json
from computespec.kit.compat.sides import Side
from computespec.kit.engine.manifest import NAME
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.editing import edited_places
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.recognition import judges
from computespec.kit.schemas.subschemas import DEFINITIONS, subschemas

_BY_NAME = "definitions by name"
_IDENTIFIERS = ("$anchor", "$dynamicAnchor", "$id", "id")


class Library(NamedTuple):
    side: Side
    # The pointer of what holds the definitions, and of the resource that it is in.
    top: str
    base: str
    # By name, the pointers from `top`. One inside another is called `outer/inner`.
    members: dict[str, str]

    @classmethod
    def within(cls, side: Side, schema: LoadedSchema) -> "Library":
        """The `$defs` and `definitions` of a schema."""
        document, top = origin = schema.origin()
        members: dict[str, str] = {}
        for name, pointer in _definitions(origin.value):
            # Where both keywords have a name, released accept files mean that of `definitions`.
            if name in members:
                members[members[name][1:]] = members[name]
            members[name] = pointer
        return cls(side, top, document.scope(top).resource.origin.pointer, members)

    @classmethod
    def selected(cls, side: Side) -> "Library | None":
        """The schemas that a pointer such as `#/components/schemas` or `#/$defs/{name}` names."""
        pointer = unquote(side.fragment)
        if pointer == "/components/schemas" or pointer[1:] in DEFINITIONS:
            pointer += f"/{NAME}"
        if NAME not in pointer:
            return None
        start, _, end = pointer.partition(NAME)
        top, _, prefix = start.rpartition("/")
        suffix, slash, rest = end.partition("/")
        whole = cls.at(side, top)
        members = {
            name: place + slash + rest
            for name, place in whole.members.items()
            if name.startswith(prefix) and name.endswith(suffix)
        }
        return whole._replace(members=members)

    @classmethod
    def at(cls, side: Side, top: str) -> "Library":
        names = mapping_at(side.document.value, *pointers.split(top))
        return cls(side, top, "", {name: pointers.join("", name) for name in names})

    def limited_to(self, names: tuple[str, ...]) -> "Library":
        """Only some of its definitions, or all if none is named."""
        members = self.members
        return self._replace(members={n: members[n] for n in members if not names or n in names})

    def origin(self, pointer: str) -> Origin:
        return Origin(self.side.document, self.top + pointer)

    def identifiers(self, pointer: str) -> set[str]:
        """The anchors and the `$id` by which a definition can be referred to."""
        node = mapping_at(self.origin(pointer).value)
        return {node[each] for each in _IDENTIFIERS if isinstance(node.get(each), str)}

    def matched_with(self, later: "Library") -> dict[str, str]:
        """By name, where the later library has each definition: in its place, or else elsewhere."""
        places = set(later.members.values())
        fresh = places.difference(self.members.values())
        return {
            name: pointer if pointer in places else later.members[name]
            for name, pointer in self.members.items()
            if pointer in places or later.members.get(name) in fresh
        }

    def load(self, members: Mapping[str, str]) -> LoadedSchema:
        """Load one schema for some definitions, so that what they share is proved once."""
        document, start = self.side.document, self.top.removeprefix(self.base)
        fields = {name: {"$ref": "#" + escape(start + at)} for name, at in members.items()}
        holder = mapping_at(self.origin("").value) | {
            _BY_NAME: {"type": "object", "properties": fields}
        }
        value = pointers.replaced(document.value, self.top, holder)
        widened = SchemaDocument(document.name, value, document.path, document.reading)
        fragment = escape(pointers.join(self.top, _BY_NAME))
        return self.side._replace(document=widened, fragment=fragment).load()


def unused_notes(
    old: Library, before: LoadedSchema, new: Library, after: LoadedSchema
) -> Iterator[str]:
    """Name the edited definitions that the roots leave out, since other files may use them."""
    used, kept = _used(before) | _used(after), old.matched_with(new)
    edited = [
        quote(name)
        for name, pointer in old.members.items()
        if old.top + pointer not in used
        and not (
            name in kept and same_json(old.origin(pointer).value, new.origin(kept[name]).value)
        )
    ]
    if edited:
        holder = "/".join((old.top + next(iter(old.members.values()))).split("/")[:-1])
        what = (
            f"the definition {edited[0]} has"
            if len(edited) == 1
            else f"the definitions {listed(edited, 'and')} have"
        )
        yield (
            f"{what} changed or gone. The root of {new.side.name} does not use that, so it was not "
            f"compared; add #{holder} to compare definitions by name"
        )


def children_notes(old: Library, new: Library, after: LoadedSchema) -> Iterator[str]:
    """Name the edited schemas that a discriminator leads to, which JSON Schema does not follow."""
    for place, node in subschemas(after.root, having={"discriminator"}):
        document, parent = after.origin(place)
        if document.name != new.side.document.name:
            continue
        top = parent.rpartition("/")[0]
        had, has = (Library.at(each.side._replace(is_tolerant=True), top) for each in (old, new))
        mapping = mapping_at(node, "discriminator", "mapping").values()
        mapped = {unquote(str(each)).rpartition("/")[2] for each in mapping}
        children = {
            name: pointer
            for name, pointer in had.members.items()
            if name in mapped or _extends(had.origin(pointer).value, parent)
        }
        kept = {name: pointer for name, pointer in children.items() if name in has.members}
        edited = edited_places(had.load(kept).root, has.load(kept).root) if kept else set()
        for name in children:
            if name not in kept or pointers.join("/properties", name) in edited:
                yield (
                    f"the discriminator at #{parent} leads to {quote(name)}, which has changed and "
                    f"was not compared; #{top} compares every schema by name"
                )


def _extends(node: Any, parent: str) -> bool:
    parts = mapping_at(node).get("allOf")
    return isinstance(parts, list) and any(
        unquote(str(mapping_at(each).get("$ref"))) == f"#{parent}" for each in parts
    )


def _used(schema: LoadedSchema) -> set[str]:
    """The places of the entry file that the schema uses, with all that lie above them."""
    origins = (each for each in schema.origins.values() if each.document is schema.documents[0])
    return {place for each in origins for place in pointers.lineage(each.pointer)}


def _definitions(node: Any, prefix: str = "", pointer: str = "") -> Iterator[tuple[str, str]]:
    for keyword in sorted(DEFINITIONS):
        yield from _members(mapping_at(node, keyword), prefix, pointers.join(pointer, keyword))


def _members(holder: dict[str, Any], prefix: str, pointer: str) -> Iterator[tuple[str, str]]:
    for name, member in holder.items():
        if isinstance(member, dict | bool):
            place = pointers.join(pointer, name)
            yield prefix + name, place
            yield from _definitions(member, f"{prefix}{name}/", place)
        if isinstance(member, dict) and not judges(member):
            # Some authors sort their definitions into groups.
            grouped = {k: v for k, v in member.items() if _is_grouped_schema(k, v)}
            yield from _members(grouped, f"{prefix}{name}/", place)


def _is_grouped_schema(key: str, value: Any) -> bool:
    is_keyword = key in ANNOTATIONS or key in DEFINITIONS or key.startswith(("x-", "example"))
    return not is_keyword and isinstance(value, dict) and judges(value)
