"""Which edits are to a keyword that an earlier version of the schema lacked, or had otherwise.

The two normal forms are walked side by side, through their references. So it is no change to
reorder branches, to rename a definition, or to move a subschema into one or into another file.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.values import mapping_at, same_json
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.subschemas import APPLICATORS, UNIONS, children, subschemas

_SAY_NOTHING = ANNOTATIONS.keys() - {"format"} | {"$ref", "$defs", "$id", "$schema"}


class Changes:
    def __init__(self, old: Any, new: dict[str, Any]) -> None:
        """Both are in the normal form. `old` is None for a schema that is new."""
        self._old, self._new = old, new
        # By a place in the new: the old subschemas that stood there.
        self._earlier: dict[str, list[Any]] = defaultdict(list)
        pending = [] if old is None else [("", old)]
        for name in mapping_at(old, "$defs").keys() & new.get("$defs", {}).keys():
            pending.append((pointers.join("/$defs", name), old["$defs"][name]))
        seen = set()
        for place, start in pending:
            if (place, id(start)) not in seen:
                seen.add((place, id(start)))
                chain = _with_targets(old, start)
                self._earlier[place] += chain
                pending += self._beneath(place, chain)

    def touch(self, edit: Edit) -> bool:
        """Whether what the edit takes away or alters is new."""
        earlier = self._earlier.get(edit.pointer)
        if not earlier:
            return True
        node = pointers.resolve(self._new, edit.pointer)
        if not edit.steps:
            return any(each is False for each in earlier) != (node is False)
        keyword, *member = edit.steps
        if keyword == "$ref":
            return self._leads_elsewhere(node, earlier)
        before = [each[keyword] for each in _objects(earlier) if keyword in each]
        value = pointers.resolve(self._new, edit.place)
        if keyword in APPLICATORS and not isinstance(value, list):
            was = self._earlier.get(edit.place)
            return not was or any(each is False for each in was) != (value is False)
        if keyword in APPLICATORS:
            return not before
        if keyword == "dependentRequired" and member:
            before = [each.get(member[0], []) for each in before]
        if member:
            before = [m for each in before for m in (each if isinstance(each, list) else [each])]
        if isinstance(value, str):
            return value not in before
        is_same = _same_members if keyword in ("enum", "type") and not member else same_json
        return not any(is_same(value, each) for each in before)

    def _leads_elsewhere(self, node: dict[str, Any], earlier: list[Any]) -> bool:
        if any(each.get("$ref") == node["$ref"] for each in _objects(earlier)):
            return False
        return _demands(_with_targets(self._new, node)) != _demands(earlier)

    def _beneath(self, place: str, chain: list[Any]) -> Iterator[tuple[str, Any]]:
        node = pointers.resolve(self._new, place)
        if isinstance(node, bool):
            return
        if "$ref" in node:
            yield target_pointer(node), chain[0]
        for before in _objects(chain):
            known: dict[Any, Any] = dict(children(before))
            for keyword in node.keys() & {"allOf", *UNIONS}:
                names = (keyword, *UNIONS) if keyword in UNIONS else (keyword,)
                branches: list[Any] = next((before[each] for each in names if each in before), [])
                paired = self._paired(node[keyword], branches)
                known |= {(keyword, n): paired.get(n) for n in range(len(node[keyword]))}
            for steps, _ in children(node):
                if steps[0] != "$defs" and known.get(steps) is not None:
                    yield pointers.join(place, *steps), known[steps]

    def _paired(self, branches: list[Any], before: list[Any]) -> dict[int, Any]:
        """By the index of a branch, the old one that is the same, or else the most like it."""
        now = [_demands(_with_targets(self._new, each)) for each in branches]
        then = [_demands(_with_targets(self._old, each)) for each in before]
        alike = defaultdict(list)
        for index, demands in enumerate(then):
            alike[demands].append(index)
        pairs = {n: alike[demands].pop(0) for n, demands in enumerate(now) if alike.get(demands)}
        left = {index for indexes in alike.values() for index in indexes}
        changed = (n for n in range(len(now)) if n not in pairs)
        for _, n, index in sorted((len(now[n] ^ then[o]), n, o) for n in changed for o in left):
            if n not in pairs and index in left:
                pairs[n] = index
                left.remove(index)
        return {n: before[index] for n, index in pairs.items()}


def _with_targets(root: Any, node: Any) -> list[Any]:
    """A subschema, and each that its `$ref` leads on to."""
    chain = [node]
    while isinstance(node, dict) and "$ref" in node:
        node = pointers.resolve(root, target_pointer(node))
        if any(node is each for each in chain):
            break
        chain.append(node)
    return chain


def _objects(nodes: list[Any]) -> list[dict[str, Any]]:
    return [each for each in nodes if isinstance(each, dict)]


def _demands(chain: list[Any]) -> frozenset[tuple[str, str, str]]:
    """The assertions within some subschemas, each with its place there."""
    return frozenset(
        (place, keyword, "" if keyword in APPLICATORS else repr(value))
        for top in chain
        for place, node in subschemas(top)
        for keyword, value in node.items()
        if keyword not in _SAY_NOTHING and not place.startswith("/$defs/")
    )


def _same_members(members: list[Any], other: Any) -> bool:
    return isinstance(other, list) and set(map(repr, members)) == set(map(repr, other))
