"""GitHub Actions workflow commands, and log lines that its runner cannot take for one.

The runner obeys a line that starts with `::`, and its older form `##[` anywhere in a line.
"""

from collections.abc import Mapping
from typing import Literal

from computespec.kit.base.text import printable

_OLD_OPENER = "##["
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(
    level: Literal["error", "warning", "notice"], lines: list[str], properties: Mapping[str, object]
) -> str:
    """One command on one line, whatever the text holds."""
    pairs = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    message = "\n".join(inert_line(printable(line)) for line in lines)
    return f"::{level} {pairs}::{message.translate(_IN_MESSAGE)}"


def inert_line(line: str) -> str:
    """For a line that may start with a file's name: `./` keeps it a name of the same file."""
    line = line.replace(_OLD_OPENER, r"##\x5b")
    return f"./{line}" if line.lstrip().startswith("::") else line


def inert_json(text: str) -> str:
    """The same JSON value."""
    return text.replace(_OLD_OPENER, r"##\u005b")


def inert_xml(text: str) -> str:
    """The same XML document."""
    return text.replace(_OLD_OPENER, "##&#91;")


def _property(text: str) -> str:
    return printable(text.translate(_IN_PROPERTY)).replace(_OLD_OPENER, r"##\x5b")
