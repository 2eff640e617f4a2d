"""What there is to compare in two files: their roots, their definitions or a CRD's versions."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote
from computespec.kit.base.values import mapping_at
from computespec.kit.compat.libraries import Library, children_notes, unused_notes
from computespec.kit.compat.sides import Side
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import CONSTRAINTS
from computespec.kit.schemas.kubernetes import RULES, CrdVersion, crd_versions
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.recognition import require_schema

# With a CRD's group and kind, these make the address at which it is served.
_ADDRESS = (("scope",), ("names", "plural"))


class Subject(NamedTuple):
    """Two schemas for the solver."""

    old: LoadedSchema
    new: LoadedSchema
    # Each root stands for an object with a property for each definition that both files have.
    by_name: bool = False
    # The version of a CRD that they are.
    version: str = ""


class Named(NamedTuple):
    """A definition or a version that only one side has, under the name that others know it by."""

    # Such as `the definition "A" was removed`.
    sentence: str
    origin: Origin
    path: str = ""
    version: str = ""


@dataclass
class Subjects:
    compared: list[Subject] = field(default_factory=list)
    removed: list[Named] = field(default_factory=list)
    added: list[Named] = field(default_factory=list)
    deprecated: list[Named] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def subjects(old: Side, new: Side, *, formats: bool) -> Subjects:
    old, found = old._replace(is_tolerant=True), Subjects()
    if _is_whole_crd(old) and _is_whole_crd(new):
        _add_versions(found, old, new)
    elif (had := Library.selected(old)) and (has := Library.selected(new)):
        if not had.members:
            raise ToolError(f"{old.name}: names no definition, so there is nothing to compare")
        _add_definitions(found, had.limited_to(new.only), has.limited_to(new.only))
    else:
        _add_roots(found, old, new, formats)
    return found


def require_usable(side: Side) -> None:
    """Raises `ToolError` unless a side with no counterpart could have been compared."""
    library = Library.selected(side)
    library.load(library.members) if library and library.members else side.load()


def _add_roots(found: Subjects, old: Side, new: Side, formats: bool) -> None:
    before, after = old.load(), new.load()
    had, has = Library.within(old, before), Library.within(new, after)
    did_judge, does_judge = (_asserts(each.root, formats) for each in (before, after))
    if had.members and not did_judge:
        _add_definitions(found, had, has)
        found.notes.append(
            f"the root of {(old if does_judge else new).name} asserts nothing, so its definitions "
            "were compared by name"
        )
        if not does_judge:
            return
    else:
        if not (did_judge or does_judge):
            # What it asks may lie under keys of its own, and would then not be compared.
            require_schema(before.origin(), to_judge=True)
        found.notes += [*unused_notes(had, before, has, after), *children_notes(had, has, after)]
    found.compared.insert(0, Subject(before, after))
    if not does_judge:
        found.notes.append(f"the root of {new.name} asserts nothing, so it accepts every document")


def _asserts(root: Any, formats: bool) -> bool:
    """Whether a root has a keyword that can fail a value, which an empty `properties` cannot."""
    if isinstance(root, bool):
        return not root
    idle: tuple[Any, ...] = ({}, [])
    return any(
        key in ("not", "const", "enum", "contains", "uniqueItems")
        or not (root[key] is True or root[key] in idle)
        for key in root
        if key in CONSTRAINTS or key == RULES or (formats and key == "format")
    )


def _add_definitions(found: Subjects, old: Library, new: Library) -> None:
    kept = old.matched_with(new)
    for name, pointer in old.members.items():
        what, path = f"the definition {quote(name)}", pointers.join("", name)
        if name not in kept:
            losses = ["was removed"]
        else:
            losses = [f"was moved to #{kept[name]}"] if kept[name] != pointer else []
            gone = old.identifiers(pointer) - new.identifiers(kept[name])
            losses += [f"is no longer known as {quote(each)}" for each in sorted(gone)]
        found.removed += [Named(f"{what} {each}", old.origin(pointer), path) for each in losses]
    known = set(kept.values())
    for name, pointer in new.members.items():
        if pointer not in known:
            sentence = f"the definition {quote(name)} is new"
            found.added.append(Named(sentence, new.origin(pointer), pointers.join("", name)))
    before = old.load({name: old.members[name] for name in kept})
    found.compared.append(Subject(before, new.load(kept), by_name=True))


def _is_whole_crd(side: Side) -> bool:
    return not side.fragment and bool(crd_versions(side.document.value))


def _add_versions(found: Subjects, old: Side, new: Side) -> None:
    had, has = (
        {(each.group, each.kind, each.name): each for each in crd_versions(side.document.value)}
        for side in (old, new)
    )
    is_one_kind = len({key[:2] for key in (*had, *has)}) == 1
    for key in dict.fromkeys((*had, *has)):
        then, now = had.get(key), has.get(key)
        group, kind, name = key
        label = name if is_one_kind else f"{kind}.{group}/{name}"
        what = f"the version {quote(label)}"
        if then and then.served and not (now and now.served):
            origin = Origin(old.document, then.entry)
            found.removed.append(Named(f"{what} is no longer served", origin, version=label))
        elif now and now.served:
            origin = Origin(new.document, now.entry)
            if not (then and then.served):
                found.added.append(Named(f"{what} is newly served", origin, version=label))
                _schema_of(new, now)
                continue
            for part in _ADDRESS:
                was, is_now = _setting(old, then, part), _setting(new, now, part)
                if was != is_now:
                    sentence = f"{what} is no longer served with spec.{'.'.join(part)}"
                    found.removed.append(Named(f"{sentence} {quote(was)}", origin, version=label))
            if _is_deprecated(new, now) and not _is_deprecated(old, then):
                found.deprecated.append(Named(f"{what} is deprecated", origin, version=label))
            subject = Subject(_schema_of(old, then), _schema_of(new, now), version=label)
            found.compared.append(subject)


def _schema_of(side: Side, version: CrdVersion) -> LoadedSchema:
    if version.pointer is None:
        return Side(SchemaDocument(side.name, {"type": "object"})).load()
    return side._replace(fragment=version.pointer).load()


def _setting(side: Side, version: CrdVersion, keys: tuple[str, ...]) -> object:
    """A value in the `spec` of a version's CRD, or None."""
    crd = Origin(side.document, version.entry.partition("/spec")[0]).value
    return mapping_at(crd, "spec", *keys[:-1]).get(keys[-1])


def _is_deprecated(side: Side, version: CrdVersion) -> bool:
    return mapping_at(Origin(side.document, version.entry).value).get("deprecated") is True
