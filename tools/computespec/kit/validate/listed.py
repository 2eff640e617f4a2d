"""Checks files against the schemas that a manifest's `[schemas]` tables list."""

import os
from collections.abc import Iterator
from functools import cache, cached_property

from computespec.kit.base.errors import ToolError
from computespec.kit.base.globs import telling_text
from computespec.kit.base.text import listed
from computespec.kit.base.trees import Unreadable
from computespec.kit.engine.results import Result
from computespec.kit.engine.tables import Choice, ListedSchema
from computespec.kit.reading.by_suffix import Syntax, syntax_of
from computespec.kit.reading.folders import has_known_suffix
from computespec.kit.validate.bare import SchemaChecker
from computespec.kit.validate.checker import Checker

# A file or a folder of tests: the key that lists it, and its schema.
_Tests = tuple[str, ListedSchema]


class TableChecker(SchemaChecker):
    """A file is judged by each schema whose `globs` it fits, or whose `valid` test it is."""

    def __init__(
        self, choice: Choice, is_chosen: bool, syntax: Syntax | None, families: Checker | None
    ) -> None:
        """`is_chosen` is whether `--family` was given. `families` gets the files of no table."""
        super().__init__([], syntax)
        self._tables = choice.tables
        self._manifest = str(choice.specification.manifest.path)
        self._top = os.path.join(os.path.realpath(choice.specification.root), "")
        self._is_chosen = is_chosen
        self._others = families
        self._texts = [(telling_text(glob), each) for each in self._tables for glob in each.globs]
        self._tests_above = cache(self._tests_at)

    def wants(self, path: str) -> bool:
        if has_known_suffix(path) or any(text in path for text, _ in self._texts):
            return True
        return bool(self._others and self._others.wants(path))

    def knows_the_name(self, path: str) -> bool:
        is_theirs = self._others and self._others.knows_the_name(path)
        return bool(is_theirs or self._schemas_of(path, False))

    def has_root(self, path: str) -> bool:
        return bool(self._others and self._others.has_root(path))

    def name_matters(self, path: str) -> bool:
        return True

    def folders_affected_by(self, changed: list[str]) -> list[str]:
        """The whole repository, if the manifest or a file of a schema has changed."""
        paths = [os.path.abspath(each) for each in changed if syntax_of(each)]
        if self._manifest in paths or any(map(self._is_of_a_schema, paths)):
            return [os.path.relpath(self._top)]
        return []

    def judge(self, path: str, is_named: bool) -> list[Result]:
        schemas = self._schemas_of(path, is_named)
        if not schemas and self._others:
            return self._others.judge(path, is_named)
        if is_named and not schemas:
            names = (f"{t.name}/NAME" if t.names else t.name for t in self._tables)
            cause = f"fits no schema's globs in {os.path.relpath(self._manifest)}"
            raise Unreadable(path, f"{cause}; pick one with --family {listed(names)}")
        results = self.judge_by([each.family for each in schemas], path)
        for result, schema in zip(results, schemas, strict=True):
            result["family"] = schema.name
        return results

    def _schemas_of(self, path: str, is_named: bool) -> list[ListedSchema]:
        if is_named and self._the_one_chosen:
            return [self._the_one_chosen]
        relative = path.removeprefix(self._top).lstrip("/")
        tables = dict.fromkeys([table for text, table in self._texts if text in relative])
        try:
            schemas = [schema for table in tables if (schema := table.schema_for(relative))]
        except ToolError as error:
            raise Unreadable(path, str(error)) from None
        if self._tests and syntax_of(path):
            tests = [*self._tests.get(path, ()), *self._tests_above(os.path.dirname(path))]
            schemas += [s for key, s in tests if key == "valid" or (is_named and key == "invalid")]
            # What is invalid on purpose is `conform`'s to judge.
            left = [] if is_named else [schema for key, schema in tests if key != "valid"]
            schemas = [each for each in dict.fromkeys(schemas) if each not in left]
        return [each for each in schemas if is_named or path not in each.family.files]

    @cached_property
    def _the_one_chosen(self) -> ListedSchema | None:
        if not self._is_chosen or self._others or len(self._tables) > 1:
            return None
        [table] = self._tables
        keys = table.only if table.names else ("",)
        return table.schema_named(keys[0]) if len(keys) == 1 else None

    @cached_property
    def _tests(self) -> dict[str, list[_Tests]]:
        found: dict[str, list[_Tests]] = {}
        for schema in self._every_schema():
            for key in ("valid", "invalid", "tests"):
                for path in schema.paths(key):
                    found.setdefault(os.path.realpath(path), []).append((key, schema))
        return found

    def _tests_at(self, folder: str) -> list[_Tests]:
        above = os.path.dirname(folder)
        return self._tests.get(folder, []) + (self._tests_above(above) if above != folder else [])

    def _every_schema(self) -> Iterator[ListedSchema]:
        for table in self._tables:
            names = [name for name in table.names if name in (table.only or [name])]
            yield from map(table.schema_named, names or [""])

    def _is_of_a_schema(self, path: str) -> bool:
        if os.path.exists(path) and self._schemas_of(path, False):
            return False
        by_file = {schema.file: schema for schema in self._every_schema()}
        return any(schema.family.is_made_from(path) for schema in by_file.values())
