"""A YAML file in which people list names, each with a reason: known failures, a ledger."""

from pathlib import Path
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import Ignored
from computespec.kit.base.text import quote
from computespec.kit.reading.by_suffix import read_by_suffix


class ReasonsFile:
    def __init__(self, path: Path, data: bytes, form: str) -> None:
        """`form` shows a line of it, such as `id: reason`. Comments alone are an empty list."""
        Ignored().require_shared(str(path))
        self._path, self._form = path, form
        self._reading = reading = read_by_suffix(data, "reasons.yaml")
        if reading.faults:
            fault = reading.faults[0]
            raise ToolError(f"{path}:{fault.line}:{fault.column}: {fault.message}")
        if reading.following:
            raise ToolError(f"{path}: holds several YAML documents; write one `{form}` a line")
        self.top = self._mapping(reading.value, "holds")

    def reasons(self, section: str | None = None) -> dict[str, str]:
        """Each name's reason, from the top of the file or from beneath the key `section`."""
        entries = self.top
        if section is not None:
            entries = self._mapping(self.top.get(section) or None, f"`{section}` holds")
        for name, reason in entries.items():
            if not isinstance(reason, str) or not reason.strip():
                raise ToolError(f"{self.place(name, section)}: {name} needs a reason, in words")
        return entries

    def place(self, name: str, section: str | None = None) -> str:
        holder = "" if section is None else pointers.join("", section)
        return f"{self._path}:{self._reading.locate(holder, name).line}"

    def lines(self, name: str) -> range:
        """The numbers of the lines that an entry at the top takes up."""
        last = self._reading.locate(pointers.join("", name), None).last_line
        return range(self._reading.locate("", name).line, last + 1)

    def _mapping(self, value: Any, holds: str) -> dict[str, Any]:
        if not isinstance(value, dict | None):
            raise ToolError(
                f"{self._path}: {holds} {quote(value)}; write one `{self._form}` a line"
            )
        return value or {}
