"""Names a break by what it asks of which field, so that moving the keyword keeps the name."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from computespec.kit.schemas.solver.terms import FALSE, Op, Term, Terms

# How many levels of entries a digest sees. A recursive schema has no last one.
_DEPTH = 16
_LONGEST = 60
_SPELT_OUT = frozenset(
    {"type", "enum", "const", "pattern", "format", "required", "multipleOf", "uniqueItems"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"}
    | {"minItems", "maxItems", "minProperties", "maxProperties"}
)


class Names:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._digests: dict[tuple[Term, int], str] = {}

    def demand(self, keyword: str, argument: Any, term: Term) -> str:
        """Name what a keyword asks: by its argument if that is short, or else by a digest."""
        if term == FALSE:
            return "not allowed"
        if keyword in ("type", "enum") and isinstance(argument, list):
            spelt = sorted(set(map(_spelt, argument)))
            text = spelt[0] if keyword == "type" and len(spelt) == 1 else f"[{', '.join(spelt)}]"
        else:
            text = _spelt(argument) if keyword in _SPELT_OUT else ""
        return f"{keyword} {text if 0 < len(text) <= _LONGEST else self.digest(term)}"

    def detail(self, earlier: Iterable[str], branches: Iterable[Term]) -> str:
        """Tell a break from a later one that asks the same: by what was asked before, and where."""
        was = " or ".join(sorted({each.partition(" ")[2] for each in earlier}))
        words = [f"was {was if len(was) <= _LONGEST else short_hash(was)}"] if was else []
        words += [f"in {self.digest(branch)}" for branch in branches]
        return f" ({', '.join(words)})" if words else ""

    def digest(self, term: Term, depth: int = _DEPTH) -> str:
        term = self._terms.canonical(term)
        if (term, depth) not in self._digests:
            self._digests[term, depth] = short_hash(self._shape(term, depth))
        return self._digests[term, depth]

    def _shape(self, term: Term, depth: int) -> Any:
        op, data, parts = self._terms.nodes[abs(term)]
        if term < 0:
            return "not", self.digest(-term, depth)
        if op == Op.ALL:
            return sorted({self.digest(each, depth) for each in self._terms.conjuncts(term)})
        if op == Op.SEVERAL:
            return op.name, sorted(self.digest(each, depth) for each in parts)
        if op == Op.KIND:
            data = sorted(data)
        elif op == Op.AMONG:
            data = data[0], sorted(map(str, data[1]))
        elif op == Op.OPAQUE:
            data = data[0]
        entries = [self.digest(each, depth - 1) for each in parts] if depth else []
        return op.name, str(data), entries


def short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]


def _spelt(value: Any) -> str:
    """Spell a value for an id. Users have stored ids, so this spelling cannot change."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)
