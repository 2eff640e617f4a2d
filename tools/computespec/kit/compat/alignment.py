"""Lays two schemas side by side, field by field, wherever they may differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.compat.fields import DESCRIBING, Field, Segment, named
from computespec.kit.schemas.solver.limits import Clock

# Recursive unions meet in a great many combinations. A large one has to hold something fresh.
_MOST_MEETINGS = 4
_LARGEST_PLAIN = 4
# Definitions that use each other have more paths than anybody can list.
_MOST_PATHS = 1000
_MOST_STEPS = 100_000


class SharedField:
    """What each schema applies to one field, or to several that are described in one place."""

    def __init__(self, segments: tuple[Segment, ...], before: Field, after: Field) -> None:
        # The first path at which it was met, which is one of the shallowest.
        self.segments = segments
        self.before, self.after = before, after
        # The first field whose entries are described by the same subschemas, often this one.
        self.leader = self
        self.entries: dict[Segment, SharedField] = {}


class Paths(NamedTuple):
    """Pointers into a document, with `*` for any key or index. The shortest is first."""

    listed: list[str]
    is_whole: bool = True


class Alignment:
    def __init__(self, old: Any, new: Any, edited: set[str], clock: Clock) -> None:
        """`old` and `new` are in the normal form. What is not among `edited` is passed over."""
        self._old, self._new, self._edited = old, new, edited
        self._by_starts: dict[tuple[tuple[str, ...], tuple[str, ...]], SharedField] = {}
        self._partly_listed: set[SharedField] = set()
        # The shallowest come first.
        self.fields: list[SharedField] = []
        self.root = self._field((), {"": old}, {"": new})
        self.is_whole = self._explore(clock)

    def _field(
        self, path: tuple[Segment, ...], was: dict[str, Any], now: dict[str, Any]
    ) -> SharedField:
        starts = tuple(was), tuple(now)
        if starts not in self._by_starts:
            sides = Field(self._old, was, DESCRIBING), Field(self._new, now, DESCRIBING)
            self._by_starts[starts] = SharedField(path, *sides)
            self.fields.append(self._by_starts[starts])
        return self._by_starts[starts]

    def _explore(self, clock: Clock) -> bool:
        """Find the entries of each field in turn. False if the time runs out."""
        leaders: dict[frozenset[tuple[bool, str]], SharedField] = {}
        meetings: Counter[tuple[bool, str]] = Counter()
        for field in self.fields:
            if clock.left <= 0:
                return False
            before, after = field.before, field.after
            places = frozenset((f is after, at) for f in (before, after) for at in f.collections)
            field.leader = leaders.setdefault(places, field)
            is_fresh = any(meetings[each] < _MOST_MEETINGS for each in places)
            if field.leader is field and (is_fresh or len(places) <= _LARGEST_PLAIN):
                meetings.update(places)
                self._find_entries(field)
        return True

    def _find_entries(self, field: SharedField) -> None:
        before, after = field.before, field.after
        # What only one side names is added or removed, with all that it holds.
        shared: list[Segment] = [
            s for s in after.segments if s in before.segments and s is not None
        ]
        entries = [(each, before.entry(each), after.entry(each)) for each in shared]
        entries.append((None, _unnamed(before, after), _unnamed(after, before)))
        for segment, was, now in entries:
            if tuple(was) != tuple(now) or not self._edited.isdisjoint(now):
                field.entries[segment] = self._field((*field.segments, segment), was, now)

    def follow(self, segments: Sequence[Segment]) -> tuple[SharedField, Sequence[Segment]]:
        """The last shared field on a path, and the rest of the path."""
        field = self.root
        for depth, segment in enumerate(segments):
            if segment not in field.leader.entries:
                return field, segments[depth:]
            field = field.leader.entries[segment]
        return field, ()

    def alike(self, field: SharedField) -> list[SharedField]:
        """The fields of which each schema asks the same, such as the uses of a definition."""
        return self._by_demands[field.before.asserting, field.after.asserting]

    @cached_property
    def _by_demands(self) -> dict[tuple[frozenset[str], frozenset[str]], list[SharedField]]:
        groups: dict[tuple[frozenset[str], frozenset[str]], list[SharedField]] = {}
        for field in self.fields:
            groups.setdefault((field.before.asserting, field.after.asserting), []).append(field)
        return groups

    def paths(self, ends: Iterable[tuple[SharedField, Sequence[Segment]]]) -> Paths:
        """Every path to some fields, each followed by further segments. Recursion is cut."""
        known, found, is_whole = self._paths, set[str](), True
        for field, rest in ends:
            suffix = named("", *rest)
            found.update(path + suffix for path in known[field])
            is_whole &= field not in self._partly_listed
        listed = sorted(found, key=lambda path: (*length_of(path), path))
        return Paths(listed[:_MOST_PATHS], is_whole and len(listed) <= _MOST_PATHS)

    @cached_property
    def _paths(self) -> dict[SharedField, list[str]]:
        paths: dict[SharedField, list[str]] = {field: [] for field in self.fields}
        # Sorted, so that the order in which fields are written decides nothing.
        steps = {
            field: sorted(((named("", s), inner) for s, inner in field.entries.items()), key=_first)
            for field in self.fields
        }
        pending: list[tuple[SharedField, str, tuple[SharedField, ...]]] = [(self.root, "", ())]
        for field, path, above in pending:
            known = paths[field]
            if known and (len(known) >= _MOST_PATHS or len(pending) > _MOST_STEPS):
                self._partly_listed.add(field)
                continue
            known.append(path)
            if field.leader not in above:
                above += (field.leader,)
                pending += [(inner, path + step, above) for step, inner in steps[field.leader]]
        beneath = list(self._partly_listed)
        for field in beneath:
            fresh = set(field.leader.entries.values()) - self._partly_listed
            self._partly_listed |= fresh
            beneath += fresh
        return paths


def _unnamed(field: Field, other: Field) -> dict[str, Any]:
    """The subschemas for any entry, with those of a tuple that the other side has as a list."""
    indexes = [
        each for each in field.segments if isinstance(each, int) and each not in other.segments
    ]
    return {at: node for each in (None, *indexes) for at, node in field.entry(each).items()}


def length_of(path: str) -> tuple[int, int]:
    """A key by which to sort paths, the shortest first."""
    return path.count("/"), len(path)


def _first(step: tuple[str, SharedField]) -> str:
    return step[0]
