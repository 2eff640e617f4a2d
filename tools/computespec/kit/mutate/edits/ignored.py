"""What an author wrote that takes no effect, and so is missing from the normal form."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.drafts import ASSERTIONS, as_2020_12
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS, children, subschemas

_CONSTRAINTS = (ASSERTIONS | APPLICATORS | {"required"}) - DEFINITIONS - {"contentSchema"}
# In draft 4 these are flags, which take effect through the bound beside them.
_FLAGS = frozenset({"exclusiveMinimum", "exclusiveMaximum"})


def ignored_parts(schema: LoadedSchema) -> Iterator[tuple[Origin, str]]:
    """Each keyword or definition of the schema's own file that nothing obeys, and why."""
    document, top = schema.origin()
    used = {
        pointer
        for origin in map(schema.origin, _places(schema.root))
        if origin.document is document
        for pointer in pointers.lineage(origin.pointer)
    }
    for pointer, node in subschemas(schema.origin().value, top):
        if pointer in used:
            draft = document.scope(pointer).draft
            keywords, renamed = as_2020_12(node, draft)
            obeyed = {renamed.get(each, each) for each in keywords}
            is_hidden = draft.ref_hides_siblings and "$ref" in node
            for keyword in node:
                is_flag = keyword in _FLAGS and isinstance(node[keyword], bool)
                if keyword in _CONSTRAINTS and keyword not in obeyed and not is_flag:
                    where = "beside $ref" if is_hidden else "here"
                    yield (
                        Origin(document, pointer).at(keyword),
                        f"draft {draft.name} ignores it {where}",
                    )
            for steps, _ in children(node):
                if steps[0] in DEFINITIONS and pointers.join(pointer, *steps) not in used:
                    yield Origin(document, pointer).at(*steps), "nothing refers to it"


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
