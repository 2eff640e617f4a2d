"""A schema in the normal form, with the way back to what its author wrote."""

import copy
from functools import cached_property
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.documents import Flaw, Origin, SchemaDocument
from computespec.kit.schemas.drafts import KUBERNETES, LATEST, Draft
from computespec.kit.schemas.subschemas import Subschema


class Unresolved(NamedTuple):
    """A reference to a document that is not at hand, or one that stands in for a flawed part."""

    # What its `$ref` holds. Two that are equal mean the same.
    address: str
    origin: Origin
    # Whether that document could refer back to a dynamic anchor of this schema.
    in_dynamic_scope: bool
    # What is wrong, unless it is only that nothing is fetched.
    problem: str | None = None


def stand_in_for(flaw: Flaw) -> Unresolved:
    """The same flawed text gets the same address, so that leaving it alone is no change."""
    address = f"flawed:{flaw.origin.last_segment}:{flaw.origin.value!r}"
    return Unresolved(address, flaw.origin, False, flaw.message)


class _Parts(NamedTuple):
    root: Subschema
    # The files that it was made from, the one that was asked for first.
    documents: list[SchemaDocument]
    # By the pointer of the subschema that holds the `$ref`.
    unresolved: dict[str, Unresolved]
    # The pointers of keywords that restating added, and that the author did not write.
    added: frozenset[str]
    # Of each place that is not where its parent's origin would put it. Use `origin`.
    origins: dict[str, Origin]
    # Only a tolerant load has any.
    flaws: tuple[Flaw, ...] = ()


class LoadedSchema(_Parts):
    """Pointers are into `root`."""

    @property
    def notes(self) -> list[str]:
        """What is wrong with its files, and did not stop them being read."""
        repeated = (each for document in self.documents for each in document.repeated_keys)
        return [f"{each} (the last was used)" for each in repeated]

    @property
    def draft(self) -> Draft:
        """The one in which its root was written."""
        document, pointer = self.origin()
        return document.scope(pointer).draft if document.scopes else LATEST

    @property
    def is_kubernetes(self) -> bool:
        return self.draft is KUBERNETES

    @cached_property
    def closed_root(self) -> Subschema:
        """The root without its unresolved references, which an engine could not compile."""
        root = copy.deepcopy(self.root) if self.unresolved else self.root
        for pointer in self.unresolved:
            del pointers.resolve(root, pointer)["$ref"]
        return root

    def origin(self, pointer: str = "") -> Origin:
        """Where the author wrote a subschema, a keyword, or part of a keyword's value."""
        known = next(each for each in pointers.lineage(pointer) if each in self.origins)
        document, written = self.origins[known]
        return Origin(document, written + pointer.removeprefix(known))

    def place_of(self, origin: Origin) -> str | None:
        """The reverse of `origin`. None for what takes no effect."""
        for known in pointers.lineage(origin.pointer):
            for start in self._places.get(Origin(origin.document, known), ()):
                place = start + origin.pointer.removeprefix(known)
                try:
                    pointers.resolve(self.root, place)
                except LookupError:
                    continue
                if self.origin(place) == origin:
                    return place
        return None

    @cached_property
    def _places(self) -> dict[Origin, list[str]]:
        places: dict[Origin, list[str]] = {}
        for place in sorted(self.origins.keys() - self.added, key=len):
            places.setdefault(self.origins[place], []).append(place)
        return places
