"""The tiny specification with more rules, and copies of it whose rules have mistakes.

No case shows any of the mistakes, so a faulty copy passes the corpus.
"""

import shlex
import shutil

from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.specification import Specification
from support import COMPUTESPEC, edit_json, replace_in, write_files
from tiny import event, write_tiny

SENTENCES = {
    "SCHEME": "A link in `notes` MUST start with `https:`.",
    "IMAGE": "Each image in `notes` MUST be a file of the root.",
    "ESCAPE": "An image MUST NOT lead outside the root.",
    "EDITION": "`edition` MUST equal that of `series.yaml`.",
    "TAG": "No two `tags` MUST be equal under Unicode case folding.",
    "LONG": "An event MUST NOT last more than 720 minutes.",
}
RULES = r"""
import re

from computespec.kit.reading import STRICT


def found(topic):
    return Finding(f"EVENT-{topic}-001", "", "it is not so")


def notes_are_safe(document):
    notes = document.value.get("notes", "")
    for target in re.findall(r"(?<!!)\[[^\]]*\]\(([^)]*)\)", notes):
        if not re.match("https:", target):
            yield found("SCHEME")
    images = re.findall(r"!\[[^\]]*\]\(([\w./-]{1,99})\)", notes) if document.root else []
    if any(document.root.locate(each).status == "missing" for each in images):
        yield found("IMAGE")
    if any(document.root.locate(path).status == "outside" for path in images):
        yield found("ESCAPE")


def edition_is_the_series(document):
    root = document.root
    series = root and root.load(root.locate("series.yaml"), STRICT)
    if series and isinstance(series.value, dict):
        theirs = series.value.get("edition")
        if theirs != document.value.get("edition") or isinstance(theirs, bool):
            yield found("EDITION")


def tags_differ(document):
    tags = [each.casefold() for each in document.value.get("tags", [])]
    if len(set(tags)) < len(tags):
        yield found("TAG")


def is_short(document):
    if document.value["end"] - document.value["start"] > 720:
        yield found("LONG")


DEFINITION = Definition(
    rules=(ends_in_order, notes_are_safe, edition_is_the_series, tags_differ, is_short)
)
"""
# By the topic of the rule that each spoils.
MISTAKES = {
    "SCHEME": ("re.match(", "re.search("),
    "IMAGE": ("for each in images", "for each in images[:1]"),
    "ESCAPE": ('document.root.locate(path).status == "outside"', 'path.startswith(("/", "../"))'),
    "EDITION": (" or isinstance(theirs, bool)", ""),
    "TAG": ("casefold()", "lower()"),
    "LONG": ("> 720", ">= 720"),
}
_FIELDS = {
    "SCHEME": {"notes": '"See [the map](https://example.org/map)."'},
    "IMAGE": {"notes": '"![The park](park.png)"'},
    "ESCAPE": {"notes": '"![The park](park.png)"'},
    "EDITION": {},
    "TAG": {"tags": "[food, games]"},
    "LONG": {"start": 0, "end": 60},
}


def write_specification(folder):
    write_tiny(folder)
    rules, codes = "", ""
    for number, (topic, sentence) in enumerate(SENTENCES.items(), 10):
        rules += f'**EVENT-{topic}-001.** {sentence}\n*Rule, semantic: `ERR_{topic}` at `""`.*\n\n'
        codes += f"| `ERR_{topic}` | semantic | It is not so. |\n"
        write_files(folder / f"conformance/event/v1/semantic/0{number}-kept", _case(number, topic))
    prose, source = folder / "spec/event/v1/spec.md", folder / "rules/event_v1.py"
    replace_in(prose, '<a id="codes">', f'{rules}<a id="codes">')
    prose.write_text(prose.read_text() + codes)
    source.write_text(source.read_text() + RULES)
    fields = {
        "notes": {"type": "string"},
        "edition": {"type": "integer"},
        "tags": {"type": "array", "items": {"type": "string"}},
    }
    schema = folder / "schemas/src/event/v1/event.schema.json"
    edit_json(schema, lambda value: value["properties"].update(fields))
    refresh(Specification(folder))
    return folder


def faulty_copy(source, folder, mistakes):
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for old, new in mistakes:
        replace_in(folder / "rules/event_v1.py", old, new)
    return folder


def adapter_of(folder):
    return shlex.join([*COMPUTESPEC, "adapter", "--spec", str(folder)])


def _case(number, topic):
    metadata = {
        "id": f"semantic-0{number}-kept",
        "phase": "semantic",
        "expected": "pass",
        "clause": "spec/event/v1/spec.md#fields",
        "requirements": [f"EVENT-{topic}-001"],
        "summary": "The rule is kept.",
    }
    document = event(edition=3, **_FIELDS[topic])
    if topic not in ("IMAGE", "ESCAPE", "EDITION"):
        return {"metadata.json": metadata, "case.yaml": document}
    return {
        "metadata.json": {**metadata, "document": "picnic/event.yaml"},
        "tree/picnic/event.yaml": document,
        "tree/picnic/series.yaml": "edition: 3\n",
        "tree/picnic/park.png": b"\x89PNG",
    }
