"""Each major version has its minimal example, and every example is valid."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted
from computespec.kit.engine.examples import minimal_example


def examples(context: Context) -> Iterator[str | Note]:
    report = context.examples
    for notice in report["errors"] + report["skipped"]:
        yield f"{context.shown(notice['file'])}: {notice['message']}"
    for result in report["results"]:
        for each in (each for each in result["diagnostics"] if each["severity"] == "error"):
            place = f"{context.shown(result['file'])}:{each['line']}:{each['column']}"
            yield f"{place}: {each['code']}: {each['message']}"
    versions = {each["file"]: each["specVersion"] for each in report["results"]}
    for family in context.families:
        try:
            minimal = str(minimal_example(family))
        except ToolError as error:
            yield str(error)
        else:
            if versions.get(minimal) != family.version:
                yield f"{context.shown(minimal)}: must be a document of {family.part.key}"
    yield Note(counted(len(versions), "document"))
