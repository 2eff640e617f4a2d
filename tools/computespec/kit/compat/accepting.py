"""The accept file: changes that somebody has reviewed, as `id: reason`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from computespec.kit.base.files import read_bytes
from computespec.kit.base.output.workflow import inert_line
from computespec.kit.base.text import printable, spell_json
from computespec.kit.compat.results import Change
from computespec.kit.reading.reasons import ReasonsFile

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
        self._reasons: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._matched: set[str] = set()
        if path is not None and (path.exists() or not may_be_absent):
            file = ReasonsFile(path, read_bytes(path), "id: reason")
            for name, reason in file.reasons().items():
                self._reasons[name], self._places[name] = " ".join(reason.split()), file.place(name)

    def mark(self, changes: Iterable[Change]) -> None:
        """Mark each change that has an entry for all its ids, so that no field hides another."""
        for change in changes:
            ids = change.get("ids", [])
            self._matched.update(ids)
            lacking = [each for each in ids if each not in self._reasons]
            if ids and not lacking:
                change["reason"] = "; ".join(dict.fromkeys(self._reasons[each] for each in ids))
            elif self.allows_new_properties and "newProperty" in change:
                change["reason"] = "--allow-new-properties"
            elif lacking:
                change["toAccept"] = lacking
            change["accepted"] = "reason" in change

    def unmatched(self) -> list[str]:
        return [
            f"{place}: the entry {_key(name)} matches no change"
            for name, place in self._places.items()
            if name not in self._matched
        ]


def advice(changes: Sequence[Change], accept_file: object = None) -> list[str]:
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
    key = _key(name)
    return [f'{key}: ""'] if len(key) <= _LONGEST_PLAIN_KEY else [f"? {key}", ': ""']


def _key(name: str) -> str:
    """Spell an id as a YAML key: in single quotes, unless it needs an escape."""
    if name.isprintable() and inert_line(name) == name:
        return "'" + name.replace("'", "''") + "'"
    return inert_line(printable(spell_json(name)))
