"""The accept file: changes that somebody has reviewed, as `id: reason`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from computespec.kit.base.files import read_bytes
from computespec.kit.base.output.workflow import inert_line
from computespec.kit.base.text import printable, spell_json
from computespec.kit.compat.results import Change
from computespec.kit.reading.reasons import ReasonsFile

BY_FLAG = "--allow-new-properties"
# How the entries start that `lint` keeps in the same file.
_OF_LINT = "lint "
# YAML allows a key of 1,024 characters without a `?` before it.
_LONGEST_PLAIN_KEY = 1000
_EDITORIAL = re.compile(r"editorial\b", re.IGNORECASE)


class Review:
    """Marks the changes that pass, and remembers which entries it has met."""

    def __init__(
        self,
        path: Path | None = None,
        *,
        may_be_absent: bool = False,
        allows_new_properties: bool = False,
    ) -> None:
        self.allows_new_properties = allows_new_properties
        self.path = path
        self._entries = _entries_in(path, may_be_absent) if path else {}
        self._reasons = {name: reason for name, (reason, _) in self._entries.items()}
        self._matched: set[str] = set()

    def mark(self, changes: Iterable[Change]) -> None:
        """Mark each change that has an entry for each of its ids, or one for each of its fields."""
        for change in changes:
            ids, fields = change.get("ids", []), change.pop("fieldIds", [])
            self._matched.update(ids, *fields)
            by_field = [next(filter(None, map(self._reasons.get, each)), "") for each in fields]
            if by_field and all(by_field):
                # The old documents that show this change have its id, and are marked after it.
                self._reasons.setdefault(ids[0], _joined(by_field))
            lacking = [each for each in ids if each not in self._reasons]
            if ids and not lacking:
                change["reason"] = _joined(self._reasons[each] for each in ids)
            elif self.allows_new_properties and "newProperty" in change:
                change["reason"] = BY_FLAG
            elif lacking:
                change["toAccept"] = lacking
            change["accepted"] = "reason" in change

    def unmatched(self) -> list[str]:
        return [
            f"{place}: the entry {_key(name)} matches no change"
            for name, (_, place) in self._entries.items()
            if name not in self._matched and not name.startswith(_OF_LINT)
        ]


def _entries_in(path: Path, may_be_absent: bool = False) -> dict[str, tuple[str, str]]:
    """Read an accept file: by id, the reason and the entry's place."""
    if may_be_absent and not path.exists():
        return {}
    file = ReasonsFile(path, read_bytes(path), "id: reason")
    return {name: (" ".join(why.split()), file.place(name)) for name, why in file.reasons().items()}


def prefix_ids(change: Change, label: str, joint: str = ": ") -> None:
    """Start each of a change's ids with the file, family or version that it is in."""
    if "ids" in change:
        change["ids"] = [label + joint + each for each in change["ids"]]
    for names in change.get("fieldIds", ()):
        names[:] = [label + joint + each for each in names]


def advice_for(changes: Sequence[Change], accept_file: object = None) -> list[str]:
    """Say how to accept what fails: a sentence, then lines of YAML that each lack a reason."""
    ids = dict.fromkeys(each for change in changes for each in change.get("toAccept", ()))
    if not ids:
        return []
    file = accept_file or "a file for --accept"
    sentence = f"To pass a change that you have reviewed, add its entry to {file} with a reason"
    if any(change["kind"] == "requirement" and "toAccept" in change for change in changes):
        sentence += '. Start it with "editorial" if a requirement means what it did'
    return [f"{sentence}:", *(line for each in ids for line in _entry(each))]


def is_editorial(change: Change) -> bool:
    return change["kind"] == "requirement" and bool(_EDITORIAL.match(change.get("reason", "")))


def _entry(name: str) -> list[str]:
    """The YAML for an id, with an empty reason."""
    key = _key(name)
    return [f'{key}: ""'] if len(key) <= _LONGEST_PLAIN_KEY else [f"? {key}", ': ""']


def _joined(reasons: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(reasons))


def _key(name: str) -> str:
    """Spell an id as a YAML key: in single quotes, unless it needs an escape."""
    if name.isprintable() and inert_line(name) == name:
        return "'" + name.replace("'", "''") + "'"
    return inert_line(printable(spell_json(name)))
