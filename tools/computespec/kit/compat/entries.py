"""The entries of a `diff`: the aligned fields say what is there, and the solver what it means."""

from collections.abc import Hashable
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.compat.alignment import Paths
from computespec.kit.compat.blame.server_rules import SERVER_KEYWORDS
from computespec.kit.compat.contrast import Break, Contrast
from computespec.kit.compat.differences import (
    Declaration,
    Difference,
    added,
    apart,
    is_prose,
    only_in,
    removed,
    shown,
)
from computespec.kit.compat.fields import Field, Segment, named
from computespec.kit.compat.notes import advice_on, remarkable
from computespec.kit.compat.results import Entry, EntryKind
from computespec.kit.compat.wording import VALUE_KEYWORDS, account_of, entry_at_fault
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.solver.evaluation import identity

# A break of one of these may be for the sake of any field beneath it.
_SWEEPING = ("anyOf", "oneOf", "not", "propertyNames", "unevaluatedProperties")
_DEPRECATING = ("deprecated", "deprecationMessage", "x-deprecated")


def entry(change: EntryKind, paths: Paths, message: str, origin: Origin) -> Entry:
    span = origin.span
    made = Entry(
        change=change,
        paths=paths.listed,
        message=message,
        schema=origin.file,
        file=origin.file,
        line=span.line if span else None,
        schemaPath=origin.pointer,
    )
    if not paths.is_whole:
        made["morePaths"] = True
    return made


class Lister:
    """Lists the edits of one subject."""

    def __init__(self, contrast: Contrast) -> None:
        self._contrast = contrast
        self._old, self._new = contrast.subject.old, contrast.subject.new
        self._backward = contrast.breaks(for_ids=False)
        self._forward = contrast.breaks(forward=True, for_ids=False)
        # A cause with no field stands for all that the search did not come to.
        is_placed = all(each.cause.uses for each in (*self._backward, *self._forward))
        self.is_complete = contrast.alignment.is_whole and is_placed
        # By path, the entry of each field that is added or removed.
        self._declared: dict[str, Entry] = {}
        self._constraints: dict[Hashable, Entry] = {}

    def entries(self) -> list[Entry]:
        alignment = self._contrast.alignment
        fields = [(self._field("added", each), each) for each in added(alignment)]
        fields += [(self._field("removed", each), each) for each in removed(alignment)]
        for made, each in fields:
            # An object that takes any key cannot refuse this one.
            if made["change"] == "removed" and each.holders[0].after.limits_keys:
                self._judge_removal(made)
        for forward, breaks in ((False, self._backward), (True, self._forward)):
            for found in breaks:
                self._list(found, forward)
        # A key that moves between `properties` and a pattern is no change, if nothing else is.
        every = (*self._backward, *self._forward)
        paths = [path for each in every for path in each.paths.listed]
        listed = [
            made
            for made, each in fields
            if not each.is_respelt
            or any(p.startswith(made["paths"][0].rpartition("/")[0]) for p in paths)
        ]
        listed += self._constraints.values()
        if not all(each.cause.uses for each in self._backward):
            for made in listed:
                if made["verdict"] == "compatible":
                    made["verdict"] = "unknown"
        return listed + [self._annotation(each) for each in remarkable(self._contrast)]

    def _field(self, change: EntryKind, declaration: Declaration) -> Entry:
        paths, schema = self._contrast.declared_at(declaration), self._old
        if change == "added":
            schema = self._new
        message = "is new" if change == "added" else "is no longer declared"
        made = entry(change, paths, message, schema.origin(declaration.place))
        made["verdict"] = "compatible"
        if change == "added":
            start = {declaration.place: pointers.resolve(schema.root, declaration.place)}
            for text in (
                Field(schema.root, start, frozenset({"allOf"})).values("description").values()
            ):
                made.setdefault("description", text)
        self._declared.update(dict.fromkeys(paths.listed, made))
        return made

    def _judge_removal(self, made: Entry) -> None:
        """A field's loss may be part of a break that is blamed on a keyword above it."""
        for found in self._backward:
            if found.cause.keyword in _SWEEPING and found.cause.uses:
                above = found.paths.listed[0]
                path = next((p for p in made["paths"] if p.startswith(f"{above}/")), None)
                rest = pointers.split(path.removeprefix(above)) if path else []
                segments: list[Segment] = [None if each == "*" else each for each in rest]
                use = found.cause.uses[0]
                if path and (using := self._contrast.break_using(found, use, segments)):
                    _give_verdict(made, using)
                    return

    def _list(self, found: Break, forward: bool) -> None:
        """Give a break an entry, unless it is part of an added or a removed field's."""
        fields = self._fields_at(found)
        own, other = fields if forward else fields[::-1]
        key = entry_at_fault(found, own, other)
        paths, owners, rest = found.paths, dict[int, Entry](), []
        for path in (named(each, *key) for each in paths.listed):
            if owner := next(filter(None, map(self._declared.get, pointers.lineage(path))), None):
                owners[id(owner)] = owner
            else:
                rest.append(path)
        # Lists that were cut may have been cut at different places.
        if rest and (paths.is_whole or rest[0] == named(paths.listed[0], *key)):
            self._list_constraint(found, paths._replace(listed=rest), forward)
        for owner in () if forward else owners.values():
            if owner["verdict"] != "breaking" or (owner.get("newProperty") and found.evidence):
                _give_verdict(owner, self._as_met_by(owner, found, key))
            if found.cause.keyword == "required" and owner["change"] == "added":
                is_partial = found.cause.uses[0].when
                owner["message"] = "is new, and required" + (" in some cases" if is_partial else "")

    def _as_met_by(self, owner: Entry, found: Break, key: tuple[Segment, ...]) -> Break:
        """One keyword may break several added or removed fields, and each has its own witness."""
        for position, use in enumerate(found.cause.uses):
            above = pointers.lineage(named("", *use.segments, *key))
            if any(self._declared.get(each) is owner for each in above):
                own = self._contrast.break_using(found, use, []) if position else None
                return own or found
        return found

    def _list_constraint(self, found: Break, paths: Paths, forward: bool) -> None:
        made = self._constraint(found, paths, forward)
        keyword = found.cause.keyword
        edit = frozenset(paths.listed), "values" if keyword in VALUE_KEYWORDS else keyword
        kept = self._constraints.setdefault(edit, made)
        if kept is made:
            return
        if made["message"] not in kept["message"].split("; "):
            kept["message"] += f"; {made['message']}"
        if made["change"] != kept["change"]:
            kept["change"] = "changed"
        if "lost" in made:
            kept["lost"] = _united(kept.get("lost", []), made["lost"])
        if "gained" in made:
            kept["gained"] = _united(kept.get("gained", []), made["gained"])
        if not forward and kept["verdict"] != "breaking":
            _give_verdict(kept, found)

    def _constraint(self, found: Break, paths: Paths, forward: bool) -> Entry:
        cause = found.cause
        before, after = self._fields_at(found)
        change: EntryKind = "widened" if forward else "narrowed"
        lost, gained = list[object](), list[object]()
        if not cause.uses:
            change, message = "changed", f"may have other changes: {_doubt(found)}"
        elif cause.keyword in SERVER_KEYWORDS:
            message = str(cause.evidence)
            if forward:
                message = message.replace("must now", "need no longer", 1).rpartition(", which")[0]
        elif cause.is_new_property:
            # Another branch of a union had the field already, or still has it.
            change = "removed" if forward else "added"
            message = f"is {'now' if change == 'added' else 'no longer'} declared, in some cases"
        else:
            own, other = (before, after) if forward else (after, before)
            message, theirs, ours = account_of(found, own, other, forward=forward)
            lost, gained = (ours, theirs) if forward else (theirs, ours)
            if not found.evidence:
                change, message = "changed", f"{message} (undecided: {cause.evidence})"
        origin = found.origin
        if forward and change != "removed":
            places = only_in(after.values(cause.keyword), before.values(cause.keyword))
            origin = self._new.origin(
                next(iter(places or sorted(after.asserting) or after.nodes), "")
            )
        made = entry(change, paths, message, origin)
        made["verdict"] = "compatible"
        if cause.keyword:
            made["keyword"] = cause.keyword
        if lost:
            made["lost"] = lost
        if gained:
            made["gained"] = gained
        if not forward:
            _give_verdict(made, found)
        return made

    def _fields_at(self, found: Break) -> tuple[Field, Field]:
        """What the old and the new schema apply to a break's first field."""
        shared, rest = self._contrast.alignment.follow(
            found.cause.uses[0].segments if found.cause.uses else ()
        )
        before, after = shared.before, shared.after
        for segment in rest:
            before, after = before.beneath(segment), after.beneath(segment)
        return before, after

    def _annotation(self, difference: Difference) -> Entry:
        keyword, had, has = difference.keyword, difference.had, difference.has
        change: EntryKind = "changed"
        message = "had {} {}, and now has {}".format(keyword, *apart(had.values(), has.values()))
        if not had:
            message = f"now has {keyword} {shown(has.values())}"
        elif not has:
            message = f"no longer has {keyword} {shown(had.values())}"
        if keyword in _DEPRECATING and any(has.values()) != any(had.values()):
            change, message = "changed", "is no longer deprecated"
            if any(has.values()):
                is_partial = difference.fields[0].after.is_conditional(difference.place)
                change, message = "deprecated", "is deprecated" + " in some cases" * is_partial
        elif is_prose(keyword) or keyword in _DEPRECATING:
            change = "documentation"
            message = f"has a new {keyword}" if has else f"no longer has its {keyword}"
        elif keyword == "default":
            change = "default"
        elif advice := advice_on(keyword):
            message += f"; {advice}"
        paths = self._contrast.paths_of(difference.fields)
        made = entry(change, paths, message, self._new.origin(difference.place))
        made["keyword"] = keyword
        made["lost"], made["gained"] = [*difference.lost.values()], [*difference.gained.values()]
        return made


def _united(values: list[Any], more: list[Any]) -> list[Any]:
    return list({identity(each): each for each in (*values, *more)}.values())


def _doubt(found: Break) -> str:
    return "no one keyword is to blame" if found.evidence else str(found.cause.evidence)


def _give_verdict(made: Entry, found: Break) -> None:
    made["verdict"] = "breaking" if found.evidence else "unknown"
    made.pop("newProperty", None)
    if found.cause.is_new_property:
        made["newProperty"] = True
    if evidence := found.evidence:
        made["witness"], made["instancePath"] = evidence.witness, evidence.at
        if evidence.definition is not None:
            made["definition"] = evidence.definition
