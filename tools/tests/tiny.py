"""Writes a tiny specification, `almanac`, that has nothing to do with compute.

Its one family is `event`. In v2 a title may have 20 characters rather than 10, and an event must
end after it starts rather than not before. Both versions use the same ids, codes and case ids, and
`semantic-002-no-length` is valid in v1 alone.
"""

from pathlib import Path

from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.specification import Specification
from support import write_files

MANIFEST = """\
name = "almanac"
schema-id = "https://example.org/almanac/{family}/{version}"
core = "basics/v1"

[faults]
parser = "BASE-READ-001"
structural = "BASE-SHAPE-001"

[families.event]
globs = ["*.event.yaml"]
rules = "rules/event_v1.py"
version-field = "version"
"""
SECOND_VERSION = '\n[families.event.v2]\nrules = "rules/event_v2.py"\n'

CORE = """\
# Basics

Release 1.0.0

<a id="documents"></a>
## 1. Documents

**BASE-READ-001.** A document MUST be one well-formed YAML document.
*Rule, parser: `ERR_UNREADABLE` at `""`.*

**BASE-SHAPE-001.** A document MUST fit the schema of its family.
*Rule, structural: `ERR_MISSHAPEN` at the value that does not fit.*

<a id="codes"></a>
## 2. Codes

| Code | Phase | Meaning |
|---|---|---|
| `ERR_UNREADABLE` | parser | The bytes are no YAML document. |
| `ERR_MISSHAPEN` | structural | A value does not fit the schema. |
"""

PROSE = """\
# Event

Release {major}.0.0

<a id="fields"></a>
## 1. Fields

**EVENT-TITLE-001.** `title` MUST have at most {longest} characters.
*Rule, structural: `ERR_MISSHAPEN` at `/title`.*

**EVENT-TIME-001.** `end` MUST be {order} `start`.
*Rule, semantic: `ERR_BACKWARDS` at `/end`.*

<a id="codes"></a>
## 2. Codes

| Code | Phase | Meaning |
|---|---|---|
| `ERR_BACKWARDS` | semantic | The event ends too early for v{major}. |
"""

RULES = """\
from computespec.rules import Definition, Finding


def ends_in_order(document):
    if document.value["end"] {too_early} document.value["start"]:
        yield Finding("EVENT-TIME-001", "/end", "the event ends too early")


DEFINITION = Definition(rules=(ends_in_order,))
"""

CLAUSES = {"BASE": "spec/basics/v1/spec.md#documents", "EVENT": "spec/event/{}/spec.md#fields"}


def write_tiny(folder, versions=1):
    """Write and bundle it, with one major version or two, and give its folder."""
    files = {"computespec.toml": MANIFEST, "spec/basics/v1/spec.md": CORE}
    files["conformance/uncovered.yaml"] = "codes: {}\nrequirements: {}\n"
    write_files(folder, files | _version_files(1))
    if versions == 2:
        return add_second_version(folder)
    refresh(Specification(Path(folder)))
    return Path(folder)


def add_second_version(folder):
    manifest = (Path(folder) / "computespec.toml").read_text() + SECOND_VERSION
    write_files(folder, {"computespec.toml": manifest} | _version_files(2))
    refresh(Specification(Path(folder)))
    return Path(folder)


def event(version="v1", **changes):
    """A valid document as YAML text, but for `changes`. None removes a field."""
    fields = {"version": version, "title": "Picnic", "start": 1, "end": 2, **changes}
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)


def _version_files(major):
    version, longest = f"v{major}", 10 * major
    order, too_early = ("at least", "<") if major == 1 else ("more than", "<=")
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"https://example.org/almanac/event/{version}",
        "type": "object",
        "required": ["version", "start", "end"],
        "properties": {
            "version": {"const": version},
            "title": {"$comment": "EVENT-TITLE-001", "maxLength": longest},
            "start": {"type": "integer"},
            "end": {"type": "integer"},
        },
    }
    example = "minimal" if major == 1 else f"minimal-{version}"
    files = {
        f"spec/event/{version}/spec.md": PROSE.format(major=major, longest=longest, order=order),
        f"schemas/src/event/{version}/event.schema.json": schema,
        f"rules/event_{version}.py": RULES.format(too_early=too_early),
        f"examples/event/{example}.event.yaml": event(version),
    }
    for path, requirement, document, fault in _cases(version, longest):
        folder = f"conformance/event/{version}/{path}"
        files[f"{folder}/case.yaml"] = document
        files[f"{folder}/metadata.json"] = {
            "id": path.replace("/", "-"),
            "phase": path.partition("/")[0],
            "expected": "fail" if fault else "pass",
            "clause": CLAUSES[requirement.partition("-")[0]].format(version),
            "requirements": [requirement],
            "summary": f"The case {path} of {version}.",
        }
        if fault:
            files[f"{folder}/diagnostics.json"] = [{"code": fault[0], "path": fault[1]}]
    return files


def _cases(version, longest):
    """The folder, the requirement, the document, and the code and pointer of its fault."""
    shape, title, time = "BASE-SHAPE-001", "EVENT-TITLE-001", "EVENT-TIME-001"
    backwards = ("ERR_BACKWARDS", "/end")
    no_length = None if version == "v1" else backwards

    def misshapen(path, pointer, requirement=shape, **changes):
        document = event(**{"version": version, **changes})
        return f"structural/{path}", requirement, document, ("ERR_MISSHAPEN", pointer)

    return [
        ("parser/001-comment", "BASE-READ-001", "# A note.\n" + event(version), None),
        ("parser/002-unclosed", "BASE-READ-001", "title: [\n", ("ERR_UNREADABLE", "")),
        ("structural/001-minimal", shape, event(version, title=None), None),
        ("structural/002-longest-title", title, event(version, title="x" * longest), None),
        misshapen("003-title-too-long", "/title", title, title="x" * (longest + 1)),
        ("structural/004-list", shape, "[]\n", ("ERR_MISSHAPEN", "")),
        misshapen("005-no-version", "", version=None),
        misshapen("006-no-start", "", start=None),
        misshapen("007-no-end", "", end=None),
        misshapen("008-unknown-version", "/version", version="v9"),
        misshapen("009-start-in-words", "/start", start="noon"),
        misshapen("010-end-in-words", "/end", end="dusk"),
        ("semantic/001-backwards", time, event(version, end=0), backwards),
        ("semantic/002-no-length", time, event(version, end=1), no_length),
        ("semantic/003-forwards", time, event(version, end=3), None),
    ]
