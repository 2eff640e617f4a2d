"""What a run edits: one schema, or several parts of one file joined into a single schema.

Joined parts share their definitions, so each keyword is edited once, and any part's test can catch
the edit. A document of the joined schema is `{pointer of the part: document of the part}`.
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote as percent_encoded

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.globs import lies_within
from computespec.kit.base.text import quote
from computespec.kit.base.values import mapping_at
from computespec.kit.engine.bare import BareFamily
from computespec.kit.mutate.edits.changes import Changes
from computespec.kit.mutate.edits.ignored import waking_siblings
from computespec.kit.mutate.edits.keywords import Edit, further_edits, keyword_edits
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.kubernetes import as_served
from computespec.kit.schemas.loading import load_document
from computespec.kit.schemas.subschemas import subschemas

_JOINED = "/$defs/computespec: the parts"


class Subject:
    def __init__(self, family: BareFamily, parts: list[str]) -> None:
        """`parts` are pointers into the family's file."""
        self.name = family.name
        self.parts = parts
        self.is_joined = len(parts) > 1
        if self.is_joined:
            family = _joined_family(family, parts)
        elif parts != [family.loaded.origin().pointer]:
            family = family.at(percent_encoded(parts[0]))
        self.family = family
        # The normal form of `true` or `false` is no object, and an edit needs one.
        self.schema = family.loaded._replace(root=family.schema.root)

    def wrapped(self, part: str, document: Any) -> Any:
        return {part: document} if self.is_joined else document

    def unwrapped(self, document: Any) -> tuple[str, Any]:
        """The part that a document is of, and the document as that part takes it."""
        return next(iter(document.items())) if self.is_joined else (self.parts[0], document)

    def within_part(self, pointer: str) -> str:
        """A pointer into a wrapped document, as one into the unwrapped."""
        return pointers.join("", *pointers.split(pointer)[1:]) if self.is_joined else pointer

    def edits(self) -> list[Edit]:
        """Every edit to what the author wrote, in the order in which it is written."""
        root, schema = self.family.schema.root, self.schema
        edits = (*keyword_edits(root), *further_edits(root, formats=self.family.asserts_formats))
        files = {document: number for number, document in enumerate(schema.documents)}
        ranks = {place: number for number, (place, _) in enumerate(subschemas(root))}

        def position(edit: Edit) -> tuple[int, ...]:
            origin = schema.origin(edit.place)
            if span := origin.span:
                return files[origin.document], span.line, span.column
            return 0, next(ranks[each] for each in pointers.lineage(edit.pointer) if each in ranks)

        own = (waking_siblings(e, schema, self.family.sources) for e in edits if self._is_own(e))
        return sorted(own, key=position)

    def changes_since(self, revision: str) -> Changes:
        from computespec.kit.compat.sides import Sides

        family = self.family
        if self.schema.documents[0].path is None:
            raise ToolError("--against looks for the schema in git, so it has to be in a file")
        fragment = "" if self.is_joined else family.fragment
        location = f"{family.path}#{fragment}" if fragment else family.path
        with Sides(family.sources) as sides:
            side = sides.against(revision, [location])[0].old
            if side and self.is_joined:
                side = side._replace(document=_joined(side.document, self.parts), fragment=_JOINED)
            if side is None or (fragment.startswith("/") and not side.has_its_fragment):
                return Changes(None, family.schema.root)
            old = side.load()
        root = old.closed_root
        if old.is_kubernetes and isinstance(root, dict):
            root = as_served(root)
        return Changes(root, family.schema.root)

    def files_within(self, globs: Sequence[str]) -> list[str]:
        """The names of the schema's files that fit a glob, or lie in a folder that does."""
        paths = {each.name: each.path for each in self.schema.documents if each.path}
        absolute = [os.path.relpath(each) for each in globs if os.path.isabs(each)]
        return [n for n in paths if lies_within(os.path.relpath(paths[n]), [*globs, *absolute])]

    def tops(self) -> Iterator[Origin]:
        return (Origin(self.schema.documents[0], part) for part in self.parts)

    def _is_own(self, edit: Edit) -> bool:
        """No verdict depends on a default, and the metaschemas are not the author's."""
        if edit.keyword == "default":
            return False
        added = self.schema.added
        if edit.place in added or edit.pointer in added:
            return False
        document, pointer = self.schema.origin(edit.pointer)
        if document is self.schema.documents[0]:
            return not pointers.within(pointer, _JOINED)
        return document.reading is not None


def _joined(file: SchemaDocument, parts: list[str]) -> SchemaDocument:
    joined = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "properties": {part: {"$ref": f"#{percent_encoded(part)}"} for part in parts},
        "additionalProperties": False,
    }
    holder, key = pointers.split(_JOINED)
    value = {**file.value, holder: {**mapping_at(file.value, holder), key: joined}}
    return SchemaDocument(file.name, value, file.path, file.reading)


def _joined_family(family: BareFamily, parts: list[str]) -> BareFamily:
    loaded = load_document(_joined(family.loaded.documents[0], parts), _JOINED, family.sources)
    for address, origin, *_ in loaded.unresolved.values():
        advice = "nothing is fetched, so give --resolve a file with that $id"
        raise origin.error(f"the reference to {quote(address)} is unresolved; {advice}")
    return BareFamily(loaded, family.path, "", family.name, family.asserts_formats, family.sources)
