"""JUnit XML, as CI services read it. No text can break the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from computespec.kit.base.output.workflow import inert_xml
from computespec.kit.base.text import printable


class Entry(NamedTuple):
    """One `<testcase>`."""

    suite: str
    name: str
    # None for a pass.
    status: Literal["failure", "error", "skipped"] | None = None
    message: str = ""
    # May have several lines.
    detail: str = ""


def junit_xml(
    name: str, entries: Iterable[Entry], properties: Iterable[tuple[str, str]] = ()
) -> str:
    """An ASCII document, so that it is right in any locale. Each suite gets the `properties`."""
    entries, properties = list(entries), list(properties)
    suites = defaultdict(list)
    for entry in entries:
        suites[entry.suite].append(entry)
    root = ElementTree.Element("testsuites", _totals(name, entries))
    for title, members in suites.items():
        suite = ElementTree.SubElement(root, "testsuite", _totals(title, members))
        if properties:
            holder = ElementTree.SubElement(suite, "properties")
            for key, value in properties:
                _add(holder, "property", name=key, value=value)
        for entry in members:
            case = _add(suite, "testcase", classname=entry.suite, name=entry.name)
            if entry.status:
                note = _add(case, entry.status, message=entry.message)
            else:
                note = _add(case, "system-out") if entry.detail else case
            if entry.detail:
                note.text = "\n".join(map(printable, entry.detail.split("\n")))
    ElementTree.indent(root)
    body = inert_xml(ElementTree.tostring(root, encoding="us-ascii").decode())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _add(parent: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
    # XML has no way to write most control characters, not even as references.
    return ElementTree.SubElement(parent, tag, {k: printable(v) for k, v in attributes.items()})


def _totals(name: str, entries: list[Entry]) -> dict[str, str]:
    counts = Counter(entry.status for entry in entries)
    return {
        "name": printable(name),
        "tests": str(len(entries)),
        "failures": str(counts["failure"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["skipped"]),
    }
