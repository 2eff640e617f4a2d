"""One subject, examined once for both `compat` and `diff`: its fields, and what breaks."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.compat.alignment import Alignment, Paths, SharedField
from computespec.kit.compat.blame.causes import Cause, CauseFinder, Use
from computespec.kit.compat.blame.server_rules import fresh_rules
from computespec.kit.compat.differences import Declaration
from computespec.kit.compat.fields import Segment, named
from computespec.kit.compat.subjects import Subject
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.editing import edited_places
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.limits import Clock, deep_stack
from computespec.kit.schemas.solver.pair import Pair
from computespec.kit.schemas.subschemas import subschemas

SECONDS = 3.0
_SUBSCHEMAS_IN_THAT_TIME = 500


class Evidence(NamedTuple):
    """A confirmed witness, and the value in it that fails."""

    witness: Any
    at: str
    # Where definitions are compared by name, the one of which the witness is a value.
    definition: str | None

    @property
    def value(self) -> Any:
        return pointers.resolve(self.witness, self.at)


class Break(NamedTuple):
    """One edit by which a schema rejects a document of the other, or may."""

    cause: Cause
    # The schema that rejects it, and where its author wrote the keyword.
    schema: LoadedSchema
    origin: Origin
    paths: Paths
    # None when it is undecided. The cause then says why.
    evidence: Evidence | None
    # The key or index of the value that an `unevaluated` keyword refuses.
    stray: str | int | None


def time_for(subject: Subject, seconds: float | None) -> float:
    """The limit that was given, or else one that grows in step with the larger schema."""
    if seconds is not None:
        return seconds
    size = max(len(list(subschemas(each.root))) for each in (subject.old, subject.new))
    return SECONDS * max(size / _SUBSCHEMAS_IN_THAT_TIME, 1)


class Contrast:
    def __init__(self, subject: Subject, seconds: float | None, formats: bool) -> None:
        self.subject = subject
        self.formats = formats or subject.new.is_kubernetes
        self._seconds = time_for(subject, seconds)
        self._finders: dict[bool, CauseFinder] = {}

    @cached_property
    def alignment(self) -> Alignment:
        old, new = self.subject.old.root, self.subject.new.root
        return Alignment(old, new, self._edited, Clock(self._seconds))

    @cached_property
    def _edited(self) -> set[str]:
        return edited_places(self.subject.old.root, self.subject.new.root)

    def breaks(self, *, forward: bool = False, for_ids: bool = True) -> list[Break]:
        """What the new schema rejects of the old one's documents, or else the reverse."""
        old, new = self.subject.old, self.subject.new
        accepting, rejecting = (new, old) if forward else (old, new)
        with deep_stack():
            pair = Pair(accepting, rejecting, self._seconds, self.formats)
            if not forward:
                self._edited = pair.rejecting.edited
            self._finders[forward] = CauseFinder(pair, for_ids=for_ids)
            causes = self._finders[forward].causes()
        broken = {use.segments for cause in causes for use in cause.uses}
        causes += fresh_rules(self.alignment, rejecting.root, broken, forward)
        return [self._break(each, rejecting) for each in _one_for_each_edit(causes, rejecting)]

    def break_using(self, found: Break, use: Use, segments: list[Segment]) -> Break | None:
        """A backward break at one use, for documents that hold a field beneath it, if any can."""
        with deep_stack():
            cause = self._finders[False].narrowed_to(found.cause, use, segments)
        return self._break(cause, found.schema) if cause else None

    def paths_of(self, fields: list[SharedField]) -> Paths:
        return self.alignment.paths((each, ()) for each in fields)

    def declared_at(self, declaration: Declaration) -> Paths:
        return self.alignment.paths((each, [declaration.key]) for each in declaration.holders)

    def _break(self, cause: Cause, schema: LoadedSchema) -> Break:
        origin = schema.origin(cause.place)
        if self.subject.by_name and not cause.place:
            origin = origin._replace(pointer=origin.pointer.rpartition("/")[0])
        if isinstance(cause.evidence, str):
            return Break(cause, schema, origin, self._paths(cause), None, None)
        evidence = Evidence(cause.evidence.value, cause.at, None)
        if self.subject.by_name and cause.at:
            name, *rest = pointers.split(cause.at)
            evidence = Evidence(evidence.witness[name], pointers.join("", *rest), name)
        stray = self._stray(cause, schema, evidence.value)
        return Break(cause, schema, origin, self._paths(cause), evidence, stray)

    def _paths(self, cause: Cause) -> Paths:
        """Those of the uses that were examined, and of all others that are like one of them."""
        if not cause.uses:
            return Paths([""])
        alignment = self.alignment
        # A key is banned by its object, so it is the objects that have to be alike.
        ends: dict[tuple[SharedField, tuple[Segment, ...]], None] = {}
        for use in cause.uses:
            own = use.segments[-1:] if cause.is_ban else ()
            field, rest = alignment.follow(use.segments[: len(use.segments) - len(own)])
            ends |= dict.fromkeys((like, (*rest, *own)) for like in alignment.alike(field))
        paths = alignment.paths(ends)
        # The search has tried every shallower path, and found that it breaks nothing.
        first = named("", *cause.uses[0].segments)
        others = [p for p in paths.listed if p != first and p.count("/") >= first.count("/")]
        return paths._replace(listed=[first, *others])

    def _stray(self, cause: Cause, schema: LoadedSchema, value: Any) -> str | int | None:
        holder, _, keyword = cause.place.rpartition("/")
        if keyword != cause.keyword or not keyword.startswith("unevaluated"):
            return None
        assert isinstance(schema.closed_root, dict)
        compiled = CompiledSchema(schema.closed_root, formats=self.formats)
        node = pointers.resolve(compiled.root, holder)
        left = compiled.unevaluated(node, value)
        return next(
            (key for key in left if not compiled.satisfies(node[keyword], value[key])), None
        )


def _one_for_each_edit(causes: list[Cause], schema: LoadedSchema) -> list[Cause]:
    """Join the causes that are one keyword of the author's, restated more than once."""
    distinct: dict[Hashable, Cause] = {}
    restated_at: dict[Hashable, str] = {}
    for position, cause in enumerate(causes):
        origin = schema.origin(cause.place)
        edit: Hashable = origin, cause.is_shown, cause.is_new_property, bool(cause.uses)
        if restated_at.setdefault(edit, cause.place) == cause.place and edit in distinct:
            edit = position
        if (kept := distinct.setdefault(edit, cause)) is not cause:
            kept.uses += cause.uses
    return list(distinct.values())
