"""jsonschema-rs, made to read patterns and numbers as the rest of the kit does."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import jsonschema_rs

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote
from computespec.kit.schemas.kubernetes import UNIQUE_BY, repeated_item
from computespec.kit.schemas.respelling import respelt
from computespec.kit.schemas.subschemas import APPLICATORS, Subschema, map_children, subschemas

Verdict = Callable[[Any], bool]

# A keyword of our own: it applies a subschema, taking a large float as JSON spells it.
_IN_DECIMAL = "computespec:inDecimal"
# From here on, the engine takes a float for the integer that its bits are: 1e23 ends in 392.
_LARGE = 2**53
_NUMERIC = frozenset(
    {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "const", "enum"}
)
_NOTABLE = APPLICATORS | _NUMERIC | {"pattern", UNIQUE_BY}
KNOWN_FORMATS = jsonschema_rs.known_formats(jsonschema_rs.Draft202012)
# The default is too small for a count such as `\p{L}{1,255}`.
_PATTERNS = jsonschema_rs.FancyRegexOptions(syntax="engine", size_limit=256 << 20)
# The engine gives up after a million steps, which take many times as long as this.
_TOO_QUICK_TO_HAVE_GIVEN_UP = 0.0005


class GaveUp(ToolError):
    """The engine abandoned a match, so the value has no verdict."""


class Engine:
    """One schema in the normal form, compiled. It never fetches."""

    def __init__(self, root: Subschema, *, formats: bool = False) -> None:
        """`format` asserts only with `formats`."""
        self._negations: dict[int, Verdict] = {}
        self._spelling = _Spelling()
        self._options = options(formats)
        try:
            self._spelt = self._spelling.of(root)
            self._options["keywords"] = self._spelling.own_keywords
            self.validator = jsonschema_rs.Draft202012Validator(self._spelt, **self._options)
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise ToolError(f"not a usable schema: {str(error).splitlines()[0]}") from None
        # Every keyword that the schema has anywhere.
        self.keywords = self._spelling.keywords
        self.accepts = self._verdict(self.validator.is_valid, self._spelt)

    @property
    def quickest(self) -> Verdict:
        """Like `accepts`, but it may raise `ValueError` for what only that can judge."""
        return self.accepts if self._spelling.backtracking else self.validator.is_valid

    def part(self, node: dict[str, Any]) -> Verdict | None:
        """The verdict of a subschema, if it is one of the root's. All are compiled at once."""
        spelt = self._spelling.nodes.get(id(node))
        found = spelt and self._every_part.get(f"#{self._places[id(spelt)]}")
        return self._verdict(found.is_valid, spelt) if found else None

    @cached_property
    def _every_part(self) -> jsonschema_rs.ValidatorMap:
        return jsonschema_rs.validator_map_for(self._spelt, **self._options)

    @cached_property
    def _places(self) -> dict[int, str]:
        return {id(node): place for place, node in subschemas(self._spelt)}

    def _verdict(self, is_valid: Verdict, spelt: Any) -> Verdict:
        if not self._spelling.backtracking:
            return partial(_judge, is_valid)

        def verdict(value: Any) -> bool:
            started = time.perf_counter()
            if _judge(is_valid, value):
                return True
            if time.perf_counter() - started > _TOO_QUICK_TO_HAVE_GIVEN_UP:
                self._require_decided(spelt, value)
            return False

        return verdict

    def _require_decided(self, spelt: Any, value: Any) -> None:
        """A value on which the engine gives up passes neither a schema nor its negation."""
        if id(spelt) not in self._negations:
            self._negations[id(spelt)] = self._compile(standalone(self._spelt, {"not": spelt}))
        if _judge(self._negations[id(spelt)], value):
            return
        for pattern in self._spelling.backtracking:
            node = {"pattern": respelt(pattern).text}
            found, missed = self._compile(node), self._compile({"not": node})
            for text in texts_in(value):
                if not (found(text) or missed(text)):
                    raise GaveUp(
                        f"gave up matching the pattern {quote(pattern)} against a string of "
                        f"{len(text):,} characters, so there is no verdict"
                    )
        raise GaveUp("gave up matching a pattern, so there is no verdict")

    def _compile(self, spelt: Any) -> Verdict:
        return jsonschema_rs.Draft202012Validator(spelt, **self._options).is_valid


def options(formats: bool) -> dict[str, Any]:
    """Those under which the engine reads what `with_respelt_patterns` gives."""
    return {
        "validate_formats": formats,
        "formats": {"regex": _is_a_regex} if formats else None,
        "pattern_options": _PATTERNS,
        "offline": True,
    }


def unknown_formats(root: Subschema) -> list[str]:
    """The formats that a schema names and the engine cannot check."""
    named = {node["format"] for _, node in subschemas(root, having={"format"})}
    return sorted(named.difference(KNOWN_FORMATS))


def with_respelt_patterns(schema: Any) -> Any:
    """A copy of a schema of any draft, with its patterns in the engine's syntax."""
    return _Spelling(guards_numbers=False).of(schema)


def standalone(root: dict[str, Any], node: dict[str, Any]) -> dict[str, Any]:
    """A schema that means what `node` does, its references leading into `root`."""
    # No name in the normal form has a `=`.
    whole = {**root, "$id": "urn:whole", "$defs": {**root.get("$defs", {}), "=part": node}}
    return {"$ref": "urn:whole#/$defs/=part", "$defs": {"whole": whole}}


class _Spelling:
    """Copies a schema for the engine, and notes what it met."""

    def __init__(self, *, guards_numbers: bool = True) -> None:
        self._guards_numbers = guards_numbers
        # By the identity of each subschema, its copy.
        self.nodes: dict[int, dict[str, Any]] = {}
        self.backtracking: dict[str, None] = {}
        self.own_keywords: dict[str, Any] = {}
        self.keywords: set[str] = set()

    def of(self, node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        spelt = self.nodes[id(node)] = node.copy()
        self.keywords.update(node)
        notable = _NOTABLE.intersection(node)
        for keyword in notable & APPLICATORS:
            spelt[keyword] = map_children(keyword, node[keyword], self._child)
        if "pattern" in notable and isinstance(node["pattern"], str):
            spelt["pattern"] = self._pattern(node["pattern"])
        if "patternProperties" in notable and isinstance(node["patternProperties"], dict):
            spelt["patternProperties"] = self._by_pattern(spelt["patternProperties"])
        if UNIQUE_BY in notable:
            self.own_keywords[UNIQUE_BY] = _UniqueBy
        for keyword in notable & _NUMERIC:
            if keyword == "multipleOf" or _holds_a_large_number(node[keyword]):
                self._respell_number(spelt, keyword)
        return spelt

    def _child(self, steps: object, node: Any) -> Any:
        return self.of(node)

    def _pattern(self, pattern: str) -> str:
        text, backtracks = respelt(pattern)
        if backtracks:
            self.backtracking[pattern] = None
        return text

    def _by_pattern(self, parts: dict[str, Any]) -> dict[str, Any]:
        spelt: dict[str, Any] = {}
        for pattern, part in parts.items():
            text = self._pattern(pattern)
            # Two spellings of one pattern each keep their subschema.
            while text in spelt:
                text = f"(?:{text})"
            spelt[text] = part
        return spelt

    def _respell_number(self, spelt: dict[str, Any], keyword: str) -> None:
        spelt[keyword] = _in_decimal(spelt[keyword])
        if self._guards_numbers:
            # No reader gives a large float, but a program may. Only those cost a call to Python.
            own = {keyword: spelt.pop(keyword)}
            small = {"exclusiveMinimum": -_LARGE, "exclusiveMaximum": _LARGE}
            test = small if keyword not in ("const", "enum") else False
            guard = {"if": test, "then": own, "else": {_IN_DECIMAL: own}}
            spelt["allOf"] = [*spelt.get("allOf", ()), guard]
            self.own_keywords[_IN_DECIMAL] = _InDecimal


class _InDecimal:
    def __init__(self, parent: Any, subschema: Any, path: Any) -> None:
        self._is_valid = jsonschema_rs.Draft202012Validator(subschema).is_valid

    def validate(self, value: Any) -> None:
        if not _judge(self._is_valid, _in_decimal(value)):
            raise ValueError("the number is not allowed")


class _UniqueBy:
    def __init__(self, parent: Any, fields: dict[str, Any], path: Any) -> None:
        self._fields = fields

    def validate(self, value: Any) -> None:
        if isinstance(value, list) and repeated_item(value, self._fields):
            raise ValueError("two items have the same key")


def _judge(is_valid: Verdict, value: Any) -> bool:
    try:
        return is_valid(value)
    except ValueError as error:
        # The engine reads a big integer through its text, on which the host program sets a limit.
        if "int_max_str_digits" not in str(error):
            raise ToolError(f"the value is not JSON: {error}") from None
        from decimal import Decimal

        return _judge(is_valid, _with_numbers(value, lambda n: Decimal(n) if type(n) is int else n))


def _with_numbers(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _with_numbers(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_numbers(each, change) for each in value]
    return change(value)


def _in_decimal(value: Any) -> Any:
    from decimal import Decimal

    def change(number: Any) -> Any:
        is_large = isinstance(number, float) and _LARGE <= abs(number) <= sys.float_info.max
        return int(Decimal(repr(number))) if is_large else number

    return _with_numbers(value, change)


def _holds_a_large_number(value: Any) -> bool:
    if isinstance(value, dict | list):
        entries = value.values() if isinstance(value, dict) else value
        return any(_holds_a_large_number(each) for each in entries if type(each) is not str)
    return not isinstance(value, str | None) and abs(value) >= _LARGE


def texts_in(value: Any) -> Iterator[str]:
    """Every string in a value, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from texts_in(each)


def _is_a_regex(text: str) -> bool:
    import regress

    try:
        regress.Regex(text, "u")
    except regress.RegressError:
        return False
    return True
