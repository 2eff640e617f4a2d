"""What a schema makes of each of its own tests: right, wrong, or right for a doubtful reason."""

from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.base.text import listed, quote
from computespec.kit.base.trees import Memory
from computespec.kit.conform.corpus.failures import Failure, fails_only, failures_of
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.structural import with_finite_numbers
from computespec.kit.reading import Reading
from computespec.kit.schemas.compiled import CompiledSchema

_MOST_NAMED = 3


class Review(NamedTuple):
    # A YAML file may hold several, and is valid if all are. One that cannot be read has none.
    documents: list[Any]
    # Why the schema gives another verdict than the test declares.
    wrong_verdict: str = ""
    # Why it does not count, though it is invalid as it declares.
    wrong_place: str = ""
    # Why it may not test what its author thinks.
    doubt: str = ""

    @property
    def problem(self) -> str:
        return self.wrong_verdict or self.wrong_place


class Reviewer:
    def __init__(self, family: BareFamily) -> None:
        self._family = family
        self._schema = family.schema

    def review(self, name: str, data: bytes, valid: bool, fails: tuple[Failure, ...]) -> Review:
        """`name` has the suffix that says how to read `data`."""
        first = self._family.read(Memory({name: data}), name)
        readings = [first, *first.following]
        if faults := [fault for each in readings for fault in each.faults]:
            cause = f"line {faults[0].line}: {faults[0].message}"
            if valid:
                return Review([], wrong_verdict=f"should be valid, but cannot be read: {cause}")
            said = f"never reaches the schema: {cause}"
            return Review([], wrong_place=said) if fails else Review([], doubt=said)
        if tags := [tag for each in readings for tag in each.unknown.values()]:
            return self._of_partly_unknown(readings, valid, tags[0])
        documents = [with_finite_numbers(each.value) for each in readings]
        rejected = [each for each in documents if not self._schema.accepts(each)]
        if bool(rejected) == valid:
            why = self._why_invalid(readings, documents) if valid else self._why_valid(documents)
            return Review(documents, wrong_verdict=why)
        if fails and all(fails_only(self._schema, each, fails) for each in rejected):
            return Review(documents)
        found = [failure for each in rejected for failure in failures_of(self._schema, each)]
        if fails:
            wanted = f"should fail only {_in_words(list(fails))}"
            others = [each for each in found if each not in fails]
            how = "also fails" if len(others) < len(found) else "fails"
            return Review(documents, wrong_place=f"{wanted}, but {how} {_in_words(others)}")
        if len(found) > 1:
            doubt = f"has {len(found):,} faults, so each hides the others: {_in_words(found)}"
            return Review(documents, doubt=doubt)
        return Review(documents)

    def _of_partly_unknown(self, readings: list[Reading], valid: bool, tag: str) -> Review:
        unknown = f"only its application knows the value under {quote(tag)}"
        errors = self._errors(readings)
        if valid and errors:
            return Review([], f"should be valid, but the schema rejects it{_at(errors)}")
        if not (valid or errors):
            return Review([], f"should be invalid, but {unknown}, and the rest is valid")
        return Review([], doubt=f"counts for no edit of the schema, since {unknown}")

    def _errors(self, readings: list[Reading]) -> list[Diagnostic]:
        results = (examine(self._family, Memory({}), "", reading=each).result for each in readings)
        return [d for each in results for d in each["diagnostics"] if d["severity"] == "error"]

    def _why_valid(self, documents: list[Any]) -> str:
        if self._schema.formats or all(map(self._with_formats_switched.accepts, documents)):
            return "should be invalid, but the schema accepts it"
        return "should be invalid, but fails by `format` alone, which asserts only with --formats"

    def _why_invalid(self, readings: list[Reading], documents: list[Any]) -> str:
        is_by_format = all(map(self._with_formats_switched.accepts, documents))
        how = "fails by `format` alone" if is_by_format else "the schema rejects it"
        return f"should be valid, but {how}{_at(self._errors(readings))}"

    @cached_property
    def _with_formats_switched(self) -> CompiledSchema:
        return CompiledSchema(self._schema.root, formats=not self._schema.formats)


def _at(errors: list[Diagnostic]) -> str:
    return f" at {errors[0]['path'] or 'the root'}: {errors[0]['message']}" if errors else ""


def _in_words(failures: list[Failure]) -> str:
    rest = len(failures) - _MOST_NAMED
    return listed(
        [*map(str, failures[:_MOST_NAMED]), *([f"{rest:,} more"] if rest > 0 else [])], "and"
    )
