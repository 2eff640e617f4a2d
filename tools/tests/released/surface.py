"""Reads the public surface of the tool as sets of one-line facts.

Each file of `pins/` holds what one reader gave at release 0.1.0. A later release may add facts and
may lose none. `tools/tests/released/README.md` says how to record them.
"""

import importlib
import inspect
import json
import re
from pathlib import Path

from support import REPOSITORY, computespec, computespec_json

PINS = Path(__file__).parent / "pins"
MODULES = ("computespec", "computespec.compat", "computespec.sites", "computespec.testing")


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


def exports():
    """Each name, with a function's parameters, a result type's keys or an exception's bases."""
    for module in map(importlib.import_module, MODULES):
        for name in getattr(module, "__all__", ["corpus_test"]):
            value, label = getattr(module, name), f"{module.__name__}.{name}"
            yield label
            if inspect.isfunction(value):
                yield from (f"{label}({each})" for each in _parameters(value))
            elif hasattr(value, "__required_keys__"):
                yield from (f"{label}[{key}]" for key in value.__annotations__)
            elif inspect.isclass(value) and issubclass(value, Exception):
                yield f"{label} is an Exception"


def _parameters(function):
    """One fact for each way to pass a parameter, so that allowing another way loses nothing."""
    required = 0
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_POSITIONAL:
            yield f"* from position {position}"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{each.name} at position {position}"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{each.name} by name"
        if each.default is not each.empty:
            yield f"{each.name} may be left out"
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            required += 1
    yield from (f"{count} arguments are enough" for count in range(required, 3))


def case_names():
    for index in REPOSITORY.glob("conformance/*/v1/cases.json"):
        for case in json.loads(index.read_text(encoding="utf-8"))["cases"]:
            yield f"{index.parents[1].name}/{case['id']}"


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
    "exports": exports,
    "schema-keys": schema_keys,
}
