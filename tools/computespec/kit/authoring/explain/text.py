"""An explanation for the terminal."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from computespec.kit.authoring.explain.examples import Example, ShownFile
from computespec.kit.authoring.explain.fields import ExplainedField
from computespec.kit.authoring.explain.lookup import ExplainedRequirement, Explanation
from computespec.kit.base import pointers
from computespec.kit.base.terminal import Paint, plain
from computespec.kit.base.text import brief_json, counted, listed, printable, unlinked
from computespec.kit.engine.parts import unscoped

WIDTH = 88
# Past these, the rest are only named.
MOST_RULES = 5
MOST_FILES = 4
MOST_FIELDS = 3


def versions_apart(explanations: list[Explanation], paint: Paint = plain) -> Iterator[str]:
    """What one name means in each major version that has it, the newest first."""
    for each in reversed(explanations):
        if len(explanations) > 1:
            yield paint(f" In {each['specVersion']} ".center(WIDTH, "-"), "bold")
        yield from text_lines(each, paint)
    if len(explanations) > 1:
        newest = explanations[-1]["name"]
        yield f"For one version alone, give --family or write it like this: {newest}"


def text_lines(explanation: Explanation, paint: Paint = plain) -> Iterator[str]:
    rules = explanation["requirements"]
    code = unscoped(explanation["name"]) if explanation["kind"] == "code" else None
    if code:
        yield f"{paint(explanation['name'], 'bold')}  {explanation['phase']} phase"
        yield from _wrapped(explanation["meaning"] or "")
        if remedy := explanation["remedy"]:
            yield from _wrapped(f"What to do: {remedy}")
        yield ""
    in_full = len(rules) if len(rules) <= MOST_RULES else 1
    for rule in rules[:in_full]:
        yield from _rule(rule, code, paint)
    if rules[in_full:]:
        yield from _named(rules[in_full:], paint)
    if reason := explanation["uncovered"]:
        yield paint("UNCOVERED by the offline corpus", "yellow")
        yield from _wrapped(reason)
        yield ""
    if failing := explanation["failing"]:
        label = paint("Warned", "yellow") if failing["valid"] else paint("Fails", "red")
        yield from _example(label, failing, paint)
    if passing := explanation["passing"]:
        yield from _example(paint("Passes", "green"), passing, paint)


def field_lines(fields: list[ExplainedField], paint: Paint = plain) -> Iterator[str]:
    if len(fields) <= MOST_FIELDS:
        for field in fields:
            yield from _field(field, paint)
        return
    yield f"{counted(len(fields), 'field')} have that name:"
    for field in fields:
        yield f"  {paint(_dotted(field), 'bold')}  {field['family']} {field['specVersion']}"
    yield f"For one of them, write it like this: {fields[0]['family']}.{_dotted(fields[0])}"


def _field(field: ExplainedField, paint: Paint) -> Iterator[str]:
    noun = "entry" if field["path"].endswith("*") else f"{_presence(field['required'])} field"
    yield f"{paint(_dotted(field), 'bold')}  {noun}, {field['family']} {field['specVersion']}"
    for words in filter(None, (field["successor"], field["description"])):
        yield from _wrapped(words)
    if field["demands"]:
        yield from _wrapped(f"It must {'; '.join(field['demands'])}.", markdown=False)
    if "default" in field:
        yield f"  Default: {brief_json(field['default'])}"
    if field["fields"]:
        yield from ("", paint("Fields", "bold"))
    for inner in field["fields"]:
        name = f"{inner['name']} ({_presence(inner['required'])})"
        yield from _wrapped(": ".join(filter(None, (name, inner["description"]))), hanging="    ")
    if field["rules"]:
        yield from ("", paint("Rules", "bold"))
    for rule in field["rules"]:
        yield from _wrapped(f"{rule['name']}: {rule['sentence']}", hanging="    ")
    yield ""


def _presence(required: bool) -> str:
    return "required" if required else "optional"


def _dotted(field: ExplainedField) -> str:
    return printable(".".join(pointers.split(field["path"])))


def _rule(rule: ExplainedRequirement, code: str | None, paint: Paint) -> Iterator[str]:
    kind = f"rule, {rule['phase']} phase" if rule["kind"] == "rule" else rule["kind"]
    yield f"{paint(rule['name'], 'bold')}  {kind}"
    yield from _wrapped(rule["sentence"])
    if rule["note"]:
        yield from _wrapped(f"Note: {rule['note']}")
    for report in rule["reports"]:
        if code in (None, report["code"]):
            yield f"  Reports {report['code']}{_at(report['pointer'])}"
    yield paint(f"  {rule['part']}, {rule['heading']}: {rule['clause']}", "dim")
    yield ""


def _named(rules: list[ExplainedRequirement], paint: Paint) -> Iterator[str]:
    yield paint(f"{counted(len(rules), 'more rule')} report this code", "bold")
    for part, own in groupby(rules, lambda rule: rule["part"]):
        yield from _wrapped(f"{part}: {', '.join(rule['name'] for rule in own)}", hanging="    ")
    yield f"  Each diagnostic names its own rule. Try: computespec explain {rules[0]['name']}"
    yield ""


def _example(label: str, example: Example, paint: Paint) -> Iterator[str]:
    yield f"{label}  {paint(printable(example['case']), 'dim')}"
    yield from _wrapped(example["summary"])
    for diagnostic in example["diagnostics"]:
        yield f"  Gives {diagnostic['code']}{_at(diagnostic['path'])}"
    document, *others = example["files"]
    # Those that the document names are the likeliest to matter.
    others.sort(key=lambda file: file["path"].rpartition("/")[2] not in document["text"])
    files = [document, *others]
    for file in files[:MOST_FILES]:
        yield from _file(file, paint)
    if rest := files[MOST_FILES:]:
        yield ""
        yield from _wrapped(f"Also in the tree: {listed((file['path'] for file in rest), 'and')}")
    yield ""


def _file(file: ShownFile, paint: Paint) -> Iterator[str]:
    yield ""
    yield f"  {paint(file['path'], 'bold')}" + (f" ({file['remark']})" if file["remark"] else "")
    for line in file["text"].splitlines():
        yield f"    {line}" if line else ""


def _at(pointer: str | None) -> str:
    if pointer is None:
        return ""
    return f" at {printable(pointer)}" if pointer else ' at "" (the whole document)'


def _wrapped(words: str, hanging: str = "  ", *, markdown: bool = True) -> list[str]:
    if markdown:
        words = unlinked(words)
    return textwrap.wrap(
        printable(words.strip()),
        WIDTH,
        initial_indent="  ",
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
