"""The prose says what the schema does: its tables of fields, and its structural requirements."""

from collections.abc import Iterator
from itertools import groupby

from computespec.kit.authoring.agreement.comparing import Comparison, FamilySchema, FamilyTexts
from computespec.kit.authoring.bundler import source_schema
from computespec.kit.authoring.gates.context import Context, Note, Skipped
from computespec.kit.authoring.prose import read_prose
from computespec.kit.base.text import counted


def agreement(context: Context) -> Iterator[str | Note | Skipped]:
    specification = context.specification
    texts = {part: read_prose(specification, *part) for part in specification.parts}
    # What a core says is borne out by all the families that use it, chosen or not.
    families = [
        FamilyTexts(texts[each.part], texts[each.core], FamilySchema(source_schema(each)))
        for each in specification.families
        if each.core in context.parts
    ]
    comparison = Comparison(families, list(texts.values()))
    paths = {texts[part].path for part in context.parts}
    problems = sorted(each for each in comparison.problems if each.path in paths)
    yield from (f"{path}:{line}: {problem}" for path, line, problem in problems)
    compared = [each for each in comparison.compared if each.prose.path in paths]
    rows = sum(each.is_row for each in compared)
    requirements = counted(len(compared) - rows, "structural requirement")
    if compared:
        yield Note(f"{counted(rows, 'field')} in tables and {requirements} against the schemas")
    else:
        yield Skipped("the prose has no table of fields, and no $comment cites a requirement")
    if problems:
        yield Note("words that are misread take <!-- not compared: WORDS --> in their clause")
    for path, unread in groupby(sorted(comparison.unread), lambda each: each.path):
        if compared and path in paths:
            items = ", ".join(f"{each.text} (line {each.line})" for each in unread)
            yield Note(f"not compared in {path}: {items}")
