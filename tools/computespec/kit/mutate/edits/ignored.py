"""What an author wrote that takes no effect, and so is missing from the normal form."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote as percent_encoded

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import ASSERTIONS, as_2020_12, ignored_keywords
from computespec.kit.schemas.loading import LoadedSchema, Sources, load_document
from computespec.kit.schemas.subschemas import DEFINITIONS, children, subschemas


def ignored_parts(schema: LoadedSchema, tops: Iterable[Origin]) -> Iterator[tuple[Origin, str]]:
    """Each keyword or definition beneath the `tops` that nothing obeys, and why."""
    document = schema.documents[0]
    used = {
        pointer
        for origin in map(schema.origin, _places(schema.root))
        if origin.document is document
        for pointer in pointers.lineage(origin.pointer)
    }
    nodes = {at: node for top in tops for at, node in subschemas(top.value, top.pointer)}
    for pointer, node in nodes.items():
        if pointer in used:
            draft = document.scope(pointer).draft
            where = "beside $ref" if draft.ref_hides_siblings and "$ref" in node else "here"
            for keyword in ignored_keywords(node, draft):
                yield (
                    Origin(document, pointer).at(keyword),
                    f"draft {draft.name} ignores it {where}",
                )
            for steps, _ in children(node):
                if steps[0] in DEFINITIONS and pointers.join(pointer, *steps) not in used:
                    yield Origin(document, pointer).at(*steps), "nothing refers to it"


def waking_siblings(edit: Edit, schema: LoadedSchema, sources: Sources) -> Edit:
    """Before 2019-09, dropping a `$ref` lets the keywords beside it take effect."""
    if edit.keyword != "$ref" or not isinstance(edit.node, dict):
        return edit
    origin = schema.origin(edit.pointer)
    file, draft = origin.document, origin.document.scope(origin.pointer).draft
    if not (draft.ref_hides_siblings and ignored_keywords(origin.value, draft)):
        return edit
    siblings = {key: value for key, value in origin.value.items() if key != "$ref"}
    document, fragment = SchemaDocument(file.name, siblings), ""
    if any(subschemas(siblings, having={"$ref"})):
        value = pointers.replaced(file.value, origin.pointer, siblings)
        document, fragment = SchemaDocument(file.name, value, file.path), origin.pointer
    try:
        loaded = load_document(
            document, percent_encoded(fragment), sources._replace(dialect=draft.name)
        )
    except ToolError:
        # What a draft ignores need not be well-formed.
        return edit
    if loaded.unresolved or not isinstance(woken := loaded.root, dict):
        return edit
    # Its definitions go beneath it, under names that the normal form never gives.
    for _, node in subschemas(woken, having={"$ref"}):
        node["$ref"] = f"#{edit.pointer}{target_pointer(node).replace('/$defs/', '/$defs/=', 1)}"
    definitions = {f"={name}": node for name, node in woken.get("$defs", {}).items()}
    keys = frozenset(key for _, node in subschemas(woken) for key in node.get("properties", ()))
    node = {**woken, "$defs": edit.node.get("$defs", {}) | definitions}
    return edit._replace(node=node, new_keys=keys)


def _places(root: Any) -> Iterator[str]:
    """The pointer of every subschema, `true` and `false` among them."""
    yield ""
    for place, node in subschemas(root):
        yield from (pointers.join(place, *steps) for steps, _ in children(node))


def with_siblings_obeyed(schema: LoadedSchema, root: dict[str, Any]) -> dict[str, Any]:
    """The schema as Ajv reads it, which obeys the assertions beside a `$ref` in every draft."""
    for pointer, node in list(subschemas(root)):
        if "$ref" in node and f"{pointer}/$ref" not in schema.added:
            origin = schema.origin(pointer)
            siblings = {key: value for key, value in origin.value.items() if key != "$ref"}
            keywords, _ = as_2020_12(siblings, origin.document.scope(origin.pointer).draft)
            kept = ASSERTIONS | {"required", "format"}
            hidden = {key: value for key, value in keywords.items() if key in kept}
            if hidden.keys() - node.keys():
                root = pointers.replaced(root, pointer, hidden | pointers.resolve(root, pointer))
    return root
