"""One schema file as its author wrote it: its places, and the `$id`s and anchors that name them."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.values import mapping_at, same_json
from computespec.kit.reading import JSON, Reading, Span
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas import addresses
from computespec.kit.schemas.drafts import Draft
from computespec.kit.schemas.kubernetes import is_crd
from computespec.kit.schemas.subschemas import subschemas

# The name under which `$recursiveAnchor` is kept among dynamic anchors. No anchor can have it.
RECURSIVE = ""
_IDENTIFIERS = frozenset({"$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"})
# The reader lists 20. Past those it may have stopped before the end of the file.
_MOST_REPEATED_KEYS = 19


class Origin(NamedTuple):
    """A place in a schema file."""

    document: "SchemaDocument"
    pointer: str = ""

    def at(self, *segments: str | int) -> "Origin":
        return Origin(self.document, pointers.join(self.pointer, *segments))

    @property
    def file(self) -> str:
        return self.document.name

    @property
    def value(self) -> Any:
        return pointers.resolve(self.document.value, self.pointer)

    @property
    def last_segment(self) -> str:
        """The keyword, when the place is one."""
        return "".join(pointers.split(self.pointer)[-1:])

    @property
    def span(self) -> Span | None:
        """Its lines, or None if it came from no file. A file's first use parses it again."""
        if self.document.reading is None:
            return None
        key = self.last_segment if self.pointer else None
        return self.document.reading.locate(self.pointer.rpartition("/")[0], key)

    def error(self, problem: str) -> ToolError:
        span = self.span
        place = f"{self.file}:{span.line}:{span.column}" if span else self.file
        return ToolError(f"{place}: {problem}")


class Flaw(NamedTuple):
    """Something wrong with a schema that stops part of it being used."""

    kind: Literal["broken-ref", "endless-ref", "duplicate-id", "metaschema", "bad-pattern"]
    origin: Origin
    # The cause, without the file and the line.
    message: str


class FlawError(ToolError):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(*flaw.origin.error(flaw.message).args)
        self.flaw = flaw


class Resource:
    """A document's root, or a subschema with an `$id` of its own. Fragments are relative to it."""

    def __init__(self, origin: Origin, address: str) -> None:
        self.origin = origin
        self.address = address
        self.anchors: dict[str, Origin] = {}
        self.dynamic_anchors: dict[str, Origin] = {}


class Scope(NamedTuple):
    """What a subschema inherits from those around it."""

    resource: Resource
    draft: Draft


class SchemaDocument:
    def __init__(
        self, name: str, value: Any, path: str | None = None, reading: Reading | None = None
    ) -> None:
        """`name` is what messages call it. With no `path` it has no neighbours."""
        self.name = name
        self.value = value
        self.path = path
        self.reading = reading
        self.resources: dict[str, Resource] = {}
        # Of the subschemas that have an identifier. Use `scope` for any other.
        self.scopes: dict[str, Scope] = {}
        # By an address, or `address#anchor`: each subschema that takes it, with the keyword.
        self.claims: dict[str, dict[Origin, str]] = {}
        self._indexed_as: tuple[str, Draft] | None = None

    @classmethod
    def parse(cls, name: str, path: str, data: bytes) -> "SchemaDocument":
        if len(data) > JSON.largest:
            raise ToolError(f"{name}:1:1: {JSON.too_large.message}")
        reading = read_by_suffix(data, path)
        faults = [each for each in reading.faults if each.kind != "duplicate-key"]
        if faults or len(reading.faults) > _MOST_REPEATED_KEYS:
            fault = (faults or reading.faults)[0]
            # That flag is for documents.
            message = re.sub(",? or (use|give) --syntax.*", "", fault.message)
            raise ToolError(f"{name}:{fault.line}:{fault.column}: {message}")
        if reading.following:
            reading = _stream_of_crds(name, reading)
        if not reading.finite:
            raise ToolError(f"{name}: holds an infinity or a NaN, which JSON does not have")
        return cls(name, reading.value, path, reading)

    @property
    def repeated_keys(self) -> list[str]:
        """A sentence on each key given twice. Its last value was read, as in most tools."""
        faults = self.reading.faults if self.reading else ()
        return [f"{self.name}:{each.line}:{each.column}: {each.message}" for each in faults]

    def rivals(self, name: str) -> list[Origin]:
        """The subschemas that have an address or an anchor, if they are not all alike."""
        claimants = list(self.claims.get(name, ()))
        are_alike = all(same_json(each.value, claimants[0].value) for each in claimants[1:])
        return [] if are_alike else claimants

    def scope(self, pointer: str = "") -> Scope:
        while pointer not in self.scopes:
            pointer = pointer.rpartition("/")[0]
        return self.scopes[pointer]

    def index(self, address: str, draft: Draft, draft_of: Callable[[Origin], Draft]) -> None:
        """Find the identifiers. `address` and `draft` hold unless the document says otherwise."""
        if self._indexed_as == (address, draft):
            return
        self.resources, self.scopes, self.claims = {}, {}, {}
        root = Resource(Origin(self), address)
        self.scopes[""] = Scope(root, draft)
        self.resources[address] = root
        self.index_beneath("", draft_of)
        for name in mapping_at(self.value, "components", "schemas"):
            self.index_beneath(pointers.join("/components/schemas", name), draft_of)
        self._indexed_as = address, draft

    def index_beneath(self, top: str, draft_of: Callable[[Origin], Draft]) -> None:
        """Take the value at `top` for a schema, even if no keyword holds it."""
        for pointer, node in subschemas(pointers.resolve(self.value, top), top, _IDENTIFIERS):
            if not pointer or pointer not in self.scopes:
                self._identify(Origin(self, pointer), node, draft_of)

    def _identify(
        self, origin: Origin, node: dict[str, Any], draft_of: Callable[[Origin], Draft]
    ) -> None:
        resource, draft = self.scope(origin.pointer)
        if isinstance(node.get("$schema"), str):
            draft = draft_of(origin.at("$schema"))
        naming = _id_keyword(node, draft, not origin.pointer)
        written, fragment = addresses.split_fragment(node[naming] if naming else "")
        address = addresses.join(resource.address, written) if written else resource.address
        if not origin.pointer:
            resource.address = address
        elif address != resource.address:
            resource = Resource(origin, address)
        self.resources.setdefault(resource.address, resource)
        if written:
            self.claims.setdefault(resource.address, {})[origin] = naming
        self.scopes[origin.pointer] = Scope(resource, draft)
        dynamic = None if "$dynamicAnchor" in draft.foreign else node.get("$dynamicAnchor")
        anchors = {naming: fragment, "$anchor": node.get("$anchor"), "$dynamicAnchor": dynamic}
        for keyword, name in anchors.items():
            if name and isinstance(name, str):
                resource.anchors.setdefault(name, origin)
                self.claims.setdefault(f"{resource.address}#{name}", {})[origin] = keyword
        if dynamic and isinstance(dynamic, str):
            resource.dynamic_anchors.setdefault(dynamic, origin)
        is_recursive = node.get("$recursiveAnchor") is True and origin == resource.origin
        if is_recursive and "$recursiveAnchor" not in draft.foreign:
            resource.dynamic_anchors[RECURSIVE] = origin


def _id_keyword(node: dict[str, Any], draft: Draft, is_root: bool) -> str:
    """The keyword that gives a subschema its address, or nothing."""
    if not is_root and draft.ref_hides_siblings and "$ref" in node:
        return ""
    # At the root, published schemas mix the two spellings, and put either beside a `$ref`.
    spellings = (draft.id_keyword, "$id", "id") if is_root else (draft.id_keyword,)
    return next((each for each in spellings if node.get(each) and isinstance(node[each], str)), "")


def _stream_of_crds(name: str, reading: Reading) -> Reading:
    """Read a YAML file of several documents as the list of them. Only CRDs are shipped so."""
    readings = [reading, *reading.following]
    if not any(is_crd(each.value) for each in readings):
        second = readings[1].locate("", None)
        raise ToolError(f"{name}:{second.line}:1: a second document starts; a schema is only one")

    def locate(pointer: str, key: str | None) -> Span:
        if not pointer:
            return readings[int(key or 0)].locate("", None)
        index, slash, rest = pointer[1:].partition("/")
        return readings[int(index)].locate(slash + rest, key)

    values, finite = [each.value for each in readings], all(each.finite for each in readings)
    return reading._replace(value=values, finite=finite, locate=locate, following=())
