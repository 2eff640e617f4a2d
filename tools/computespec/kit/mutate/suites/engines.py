"""Whether other engines would give a document the verdict that ours does."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.mutate.edits.ignored import with_siblings_obeyed
from computespec.kit.mutate.suites.loopholes import without_loopholes
from computespec.kit.mutate.suites.reach import Reach
from computespec.kit.mutate.suites.slices import Slicer
from computespec.kit.schemas.compiled import compiled_test, verdict_of
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.limits import Clock

_LARGEST_EXACT_DOUBLE = 2**53
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_SECONDS = 15


class Engines:
    def __init__(self, schema: LoadedSchema, reach: Reach, slicer: Slicer) -> None:
        self._reach = reach
        self._slicer = slicer
        self.formats = slicer.formats
        self.ours = verdict_of(slicer.root, formats=self.formats)
        # With formats, the most that an engine might ask.
        strict = with_siblings_obeyed(schema, slicer.root)
        try:
            self._strict = verdict_of(strict, formats=True)
        except ToolError:
            # What a draft ignores need not be well-formed.
            strict, self._strict = slicer.root, verdict_of(slicer.root, formats=True)
        closed = without_loopholes(slicer.root)
        self._meant = (
            self.ours if closed is slicer.root else verdict_of(closed, formats=self.formats)
        )
        # With formats, it accepts the documents that nothing can be said against.
        self.strictest = schema._replace(root=without_loopholes(strict))

    def is_in_a_loophole(self, valid_document: Any) -> bool:
        return not self._meant(valid_document)

    def is_disputed(self, document: Any, valid: bool) -> bool:
        """Whether the verdict rests on something that engines are known to differ on."""
        if self._strict(document) != valid:
            return True
        return any(map(_is_unusual, _scalars(document))) and self._dialects_differ(document)

    def confirmed(self, tests: Sequence[tuple[Any, bool]]) -> list[bool]:
        """For each of a few documents and its verdict, whether the second engine agrees."""
        from computespec.kit.schemas.second_engine import second_validator

        slicer = self._slicer
        sliced = slicer.sliced(slicer.root, "", slicer.words([document for document, _ in tests]))
        second = second_validator(sliced, formats=self.formats).is_valid

        def confirms(document: Any, valid: bool) -> bool:
            agree = self.ours(document) == second(document) == valid
            return agree and not self._dialects_differ(document)

        def all_confirmed(some: Sequence[tuple[Any, bool]]) -> bool:
            # An engine that backtracks may never finish, and cannot be interrupted in this process.
            return Clock(_SECONDS).apart(lambda: all(confirms(*each) for each in some))

        return [True] * len(tests) if all_confirmed(tests) else [all_confirmed([t]) for t in tests]

    def _dialects_differ(self, document: Any) -> bool:
        for place, _, value in self._reach.visits(document):
            node = self._reach.nodes[place]
            if not isinstance(node, dict) or isinstance(value, bool):
                continue
            if isinstance(value, str) and "pattern" in node:
                differ = _matches_differ(node["pattern"], value)
            elif isinstance(value, dict):
                patterns = node.get("patternProperties", ())
                differ = any(_matches_differ(each, key) for each in patterns for key in value)
            else:
                differ = isinstance(value, int | float) and _doubles_differ(node, value)
            if differ:
                return True
        return False


def _scalars(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _scalars(each)
    else:
        yield value


def _is_unusual(scalar: Any) -> bool:
    if isinstance(scalar, str):
        return not (scalar.isascii() and scalar.isprintable())
    return isinstance(scalar, float) or abs(scalar or 0) > _LARGEST_EXACT_DOUBLE


def _matches_differ(pattern: str, text: str) -> bool:
    """Python's `$` allows a last line break, and Sourcemeta's `.` matches one."""
    with warnings.catch_warnings(action="ignore"), suppress(re.error, OverflowError):
        ours = compiled_test({"pattern": pattern})(text)
        return any(bool(re.search(pattern, text, flags)) != ours for flags in (0, re.DOTALL))
    return False


def _doubles_differ(node: dict[str, Any], number: float) -> bool:
    """Whether doubles judge otherwise: to them 2^63 is 2^63 - 1, and 0.07 no multiple of 0.01."""
    with suppress(ArithmeticError):
        if "multipleOf" in node:
            is_multiple = Fraction(str(number)) % Fraction(str(node["multipleOf"])) == 0
            if is_multiple != (number / float(node["multipleOf"])).is_integer():
                return True
        bounds = [node[keyword] for keyword in _BOUNDS if keyword in node]
        return any(number != bound and float(number) == float(bound) for bound in bounds)
    return True
