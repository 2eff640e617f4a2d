"""Reads the public surface of the tool as sets of one-line facts.

Each file of `pins/` holds what one reader gave at a release. A later release may add facts and
may lose none. `tools/tests/released/README.md` says how to record them.
"""

import json
import re
from pathlib import Path

from support import REPOSITORY, computespec, computespec_json

PINS = Path(__file__).parent / "pins"


def pinned(name):
    return set((PINS / f"{name}.txt").read_text(encoding="utf-8").splitlines())


def command_line(*command):
    """Each command, flag and choice in the help, and whether a flag takes a value."""
    text = computespec(*command, "--help", env={"COLUMNS": "400", "NO_COLOR": "1"}).stdout
    prefix = " ".join(("computespec", *command))
    yield prefix
    for spellings in re.findall(r"^  ([-{]\S*(?: \S+)*)", text, re.MULTILINE):
        choices = re.search(r"\{(.*)\}", spellings)
        flags = re.findall(r"(?:^|, )(-[\w-]+)", spellings)
        value = "" if spellings.split()[-1] in flags else " VALUE"
        yield from (f"{prefix} {flag}{value}" for flag in flags)
        for choice in choices[1].split(",") if choices else ():
            yield " ".join((prefix, *flags[-1:], choice))
    for subcommand in re.findall(r"^    ([a-z][a-z-]*)(?:  |$)", text, re.MULTILINE):
        yield from command_line(*command, subcommand)


def case_names():
    for index in REPOSITORY.glob("conformance/*/v*/cases.json"):
        for case in json.loads(index.read_text(encoding="utf-8"))["cases"]:
            version = "" if index.parent.name == "v1" else f"/{index.parent.name}"
            yield f"{index.parents[1].name}{version}/{case['id']}"


def codes_and_requirements():
    _, report = computespec_json("coverage", cwd=REPOSITORY)
    yield from (f"{each['code']} {each['phase']}" for each in report["codes"])
    yield from (each["id"] for each in report["requirements"])


def schema_keys():
    """The keys that the published schemas of the output, the cases and the protocol declare."""
    for part in ("tool", "conformance"):
        for path in REPOSITORY.glob(f"schemas/dist/{part}/v1/*.schema.json"):
            schema = json.loads(path.read_text(encoding="utf-8"))
            name = f"{part}/{path.name.removesuffix('.schema.json')}"
            yield from _declared_keys(schema, schema, f"{name} ", ())


def _declared_keys(schema, root, place, followed):
    if not isinstance(schema, dict):
        return
    if (reference := schema.get("$ref")) and reference not in followed:
        target = root
        for step in reference.split("/")[1:]:
            target = target[step]
        yield from _declared_keys(target, root, place, (*followed, reference))
    for key, child in schema.get("properties", {}).items():
        yield f"{place}.{key}"
        yield from _declared_keys(child, root, f"{place}.{key}", followed)
    for keyword, step in (("items", "[]"), ("additionalProperties", ".*")):
        yield from _declared_keys(schema.get(keyword), root, place + step, followed)
    for keyword in ("allOf", "anyOf", "oneOf"):
        for branch in schema.get(keyword, ()):
            yield from _declared_keys(branch, root, place, followed)


READERS = {
    "case-names": case_names,
    "codes-and-requirements": codes_and_requirements,
    "command-line": command_line,
    "schema-keys": schema_keys,
}
