"""GitHub Actions workflow commands, and log lines that its runner cannot take for one.

The runner obeys a line that starts with `::`, and its older form `##[` anywhere in a line.
"""

from computespec.kit.base.output.annotations import Annotation
from computespec.kit.base.text import printable

_OLD_OPENER = "##["
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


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
    first = ": ".join(
        str(part) for part in (location, rule and rule.id, annotation.message) if part
    )
    message = "\n".join(inert_line(printable(line)) for line in (first, *annotation.details))
    level = "notice" if annotation.level == "note" else annotation.level
    return f"::{level} {pairs}::{message.translate(_IN_MESSAGE)}"


def inert_line(line: str) -> str:
    """Defuse a line. If it starts with a file's name, `./` keeps that a name of the same file."""
    line = line.replace(_OLD_OPENER, r"##\x5b")
    return f"./{line}" if line.lstrip().startswith("::") else line


def inert_json(text: str) -> str:
    """Escape the runner's opener in a way that keeps the JSON value."""
    return text.replace(_OLD_OPENER, r"##\u005b")


def inert_xml(text: str) -> str:
    """Escape the runner's opener in a way that keeps the XML document."""
    return text.replace(_OLD_OPENER, "##&#91;")


def _property(text: str) -> str:
    return printable(text.translate(_IN_PROPERTY)).replace(_OLD_OPENER, r"##\x5b")
