"""Each family has examples, and every one is valid."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.text import counted
from computespec.kit.engine.examples import examples_folder, minimal_example
from computespec.kit.validate.batch import validate
from computespec.kit.validate.discovery import SUFFIXES

# Besides the minimal one.
FEWEST = 3


def examples(context: Context) -> Iterator[str | Note]:
    total = 0
    for family in context.families:
        folder, minimal = examples_folder(family), str(minimal_example(family))
        report = validate(folder, specification=context.specification)
        results = report["results"]
        total += len(results)
        for notice in report["errors"] + report["skipped"]:
            yield f"{context.shown(notice['file'])}: {notice['message']}"
        for result in results:
            for each in (each for each in result["diagnostics"] if each["severity"] == "error"):
                place = f"{context.shown(result['file'])}:{each['line']}:{each['column']}"
                yield f"{place}: {each['code']}: {each['message']}"
        # An example that has lost what shows its family would otherwise go unchecked.
        seen = {each["file"] for each in (*results, *report["errors"])}
        for path in sorted(folder.iterdir()):
            if path.suffix in SUFFIXES and str(path) not in seen:
                yield f"{context.shown(path)}: is not recognised as a document"
        own = sum(each["family"] == family.name and each["file"] != minimal for each in results)
        if own < FEWEST:
            yield f"{context.shown(folder)}: needs {FEWEST} besides the minimal one, and has {own}"
    yield Note(counted(total, "document"))
