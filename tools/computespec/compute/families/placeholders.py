"""Placeholders, such as `${{ self.endpoints.web.publicURL }}`, in the fields that take them."""

import re
from typing import NamedTuple

from computespec.rules import Finding, listed, quote, suggestion

NAMESPACES = (
    "self",
    "parameters",
    "variables",
    "connections",
    "deployment",
    "environment",
    "organization",
    "nodes",
    "exports",
)
_OPENING = "${{"
_ESCAPE = "$${{"
_BLANKS = " \t\r\n"
_ESCAPE_OR_PLACEHOLDER = re.compile(r"\$\$\{\{|\$\{\{(?P<body>.*?)(?P<closing>\}\}|\Z)", re.S)
_SEGMENT = re.compile("[a-z](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?")
_WELL_FORMED = re.compile(rf"{_SEGMENT.pattern}(?:\.{_SEGMENT.pattern})+")


class Placeholder(NamedTuple):
    namespace: str
    path: tuple[str, ...]
    # The offset of its `${{` in the field.
    start: int

    @property
    def described(self) -> str:
        return _described(self.start)


class Template(NamedTuple):
    # The well-formed, permitted placeholders, and any text around them with its escapes undone.
    parts: list[str | Placeholder]
    findings: list[Finding]

    @property
    def placeholders(self) -> list[Placeholder]:
        return [part for part in self.parts if isinstance(part, Placeholder)]

    @property
    def literal(self) -> str | None:
        """The value of a field that opens no placeholder."""
        if self.findings or self.placeholders:
            return None
        return "".join(map(str, self.parts))


def scan(text: str, pointer: str, permitted: tuple[str, ...]) -> Template:
    """Split a field into text and placeholders. It may be secret, so no finding quotes it."""
    parts: list[str | Placeholder] = []
    messages: dict[str, str] = {}
    end = 0
    for match in _ESCAPE_OR_PLACEHOLDER.finditer(text):
        if match[0] == _ESCAPE:
            continue
        parts.append(text[end : match.start()].replace(_ESCAPE, _OPENING))
        end = match.end()
        body, start = match["body"].strip(_BLANKS), match.start()
        namespace, *path = body.split(".")
        if not (match["closing"] and _WELL_FORMED.fullmatch(body)):
            messages.setdefault(
                "CORE-PLACEHOLDER-001", f"{_described(start)} {_malformation(match)}"
            )
        elif namespace in permitted:
            parts.append(Placeholder(namespace, tuple(path), start))
        elif namespace in NAMESPACES:
            messages.setdefault(
                "CORE-PLACEHOLDER-003",
                f"{_described(start)} reads {quote(namespace)}, "
                f"but this field can read only {listed(map(quote, permitted))}",
            )
        elif "CORE-PLACEHOLDER-002" not in messages:
            hint = suggestion(namespace, permitted) or f"; use {listed(map(quote, permitted))}"
            messages["CORE-PLACEHOLDER-002"] = (
                f"{_described(start)} starts with {quote(namespace)}, which is no namespace{hint}"
            )
    parts.append(text[end:].replace(_ESCAPE, _OPENING))
    findings = [Finding(requirement, pointer, each) for requirement, each in messages.items()]
    return Template([part for part in parts if part], findings)


def _described(start: int) -> str:
    return f"the placeholder at character {start + 1:,}"


def _malformation(match: re.Match[str]) -> str:
    if not match["closing"]:
        return f'is never closed; end it with "}}}}", or write "{_ESCAPE}" for the text itself'
    body = match["body"].lstrip(_BLANKS)
    offset = match.end("body") - len(body)
    for segment in body.rstrip(_BLANKS).split("."):
        good = _SEGMENT.match(segment)
        if good is None:
            return f"needs a name that starts with a lowercase letter at character {offset + 1:,}"
        if good[0] != segment:
            return (
                f"goes wrong at character {offset + good.end() + 1:,}: it holds only names of "
                "letters, digits and inner hyphens, joined by dots, and no operator or fallback"
            )
        offset += len(segment) + 1
    return "has no path: a dot and a name follow the namespace"
