"""GitHub Actions workflow commands, and text that no CI runner can take for a command.

GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in a line. Azure's and
TeamCity's obey `##vso[` and `##teamcity[`.
"""

import re

from computespec.kit.base.output.annotations import Annotation
from computespec.kit.base.text import printable

_OPENER = r"(##(?:vso|teamcity)?)\["
_LEADING_COLONS = r"(?:^|(?<=[\r\n]))(?=[^\S\r\n]*::)"
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class WorkflowCommand(str):
    """A line that the runner is meant to obey, so standard output lets it through."""


def workflow_command(annotation: Annotation) -> str:
    """One command on one line, whatever the text holds."""
    location, rule = annotation.location, annotation.rule
    properties: dict[str, object] = {}
    if location and (path := location.in_checkout()):
        properties["file"] = path.as_posix()
    if location:
        properties |= {"line": location.line, "col": location.column}
    properties["title"] = annotation.title
    pairs = ",".join(f"{key}={_property(str(each))}" for key, each in properties.items() if each)
    # The job's log shows the message alone, so the message repeats the place and the rule.
    opening = (location, rule and rule.id, annotation.message)
    first = ": ".join(str(part) for part in opening if part)
    message = inert_line("\n".join(map(printable, (first, *annotation.details))))
    level = "notice" if annotation.level == "note" else annotation.level
    return f"::{level} {pairs}::{message.translate(_IN_MESSAGE)}"


def inert_line(text: str) -> str:
    """Defuse one line or several. Before a file's name, `./` keeps it a name of the same file."""
    text = _without_openers(text, r"\\x5b")
    return re.sub(_LEADING_COLONS, "./", text) if "::" in text else text


def inert_json(text: str) -> str:
    """Defuse JSON text in a way that keeps its value."""
    return _without_openers(text, r"\\u005b")


def inert_xml(text: str) -> str:
    """Defuse XML or HTML in a way that keeps the document."""
    return _without_openers(text, "&#91;")


def _without_openers(text: str, bracket: str) -> str:
    return re.sub(_OPENER, rf"\1{bracket}", text) if "##" in text else text


def _property(text: str) -> str:
    return _without_openers(printable(text.translate(_IN_PROPERTY)), r"\\x5b")
