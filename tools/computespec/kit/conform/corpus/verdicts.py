"""A bare schema's tests, as a corpus whose cases declare a verdict and no more."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote as percent_encoded

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import Ignored
from computespec.kit.base.files import json_bytes, read_bytes
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.conform.corpus.cases import Case, load_corpus, parts_named
from computespec.kit.conform.corpus.reviewing import Review, Reviewer
from computespec.kit.conform.corpus.sourcemeta import LEDGER, ListedTest, NoTestFile, TestFile
from computespec.kit.conform.corpus.targets import NamedPath, Parts
from computespec.kit.engine.bare import BareFamily, bare_family
from computespec.kit.engine.tables import SchemaTable
from computespec.kit.reading.folders import documents_in

# A path, or a list of paths and of documents. In a list, whatever is no path is a document.
Documents = str | os.PathLike[str] | Iterable[Any]
_MOST_DOUBTS = 10


class SchemaTests(NamedTuple):
    """Where the tests are. A path may be a glob, and may hold `{name}` for a definition's name."""

    # Files, folders of them, or the documents themselves.
    valid: Sequence[Any] = ()
    invalid: Sequence[Any] = ()
    # Test files, or folders of them.
    test_files: Sequence[str] = ()
    corpus: Path | None = None
    # Of that corpus.
    families: Sequence[str] = ()
    # The names of the only definitions that are wanted.
    only: Sequence[str] = ()


class SchemaTest(NamedTuple):
    case: Case
    # The pointer of the part of the schema's file that it is for.
    part: str
    review: Review
    # Its entry in a test file, or in the ledger of a folder that `mutate` wrote.
    listed: ListedTest | None

    @property
    def label(self) -> str:
        """Its file, or its description if it has no file of its own."""
        is_inline = self.listed is not None and self.listed.data is not None
        return self.case.summary if is_inline else str(self.case.subject)

    @property
    def name(self) -> str:
        """What a message calls it."""
        if self.listed is None or self.listed.data is None:
            return self.label
        return f"{self.listed.file.place(self.listed.pointer)}: {self.label}".removesuffix(": ")


class TestedSchema(NamedTuple):
    """One part of a schema file, with its tests."""

    family: BareFamily
    # In that file.
    pointer: str
    tests: list[SchemaTest]

    @property
    def cases(self) -> list[Case]:
        return [each.case for each in self.tests]


class LoadedTests(NamedTuple):
    targets: list[TestedSchema]
    # A sentence for each file whose tests are of another schema.
    passed_over: list[str]

    @property
    def tests(self) -> list[SchemaTest]:
        return [test for target in self.targets for test in target.tests]

    def without(self, numbers: Collection[int]) -> "LoadedTests":
        """The same, less the tests that have these positions in `tests`."""
        gone = {id(test) for number, test in enumerate(self.tests) if number in numbers}
        targets = [
            each._replace(tests=[test for test in each.tests if id(test) not in gone])
            for each in self.targets
        ]
        return self._replace(targets=targets)

    @property
    def doubts(self) -> list[str]:
        return [f"{each.name}: {each.review.doubt}" for each in self.tests if each.review.doubt]

    @property
    def notes(self) -> list[str]:
        """In a few lines, what the user should hear, though no test is wrong for it."""
        doubts = self.doubts
        if len(doubts) > _MOST_DOUBTS:
            rest = len(doubts) - _MOST_DOUBTS + 1
            doubts[-rest:] = [f"{rest:,} more tests are in doubt; `mutate --all` lists them"]
        return [*self.passed_over, *doubts]


class _Found(NamedTuple):
    id: str
    # For when two folders hold the same name.
    longer_id: str
    passes: bool
    subject: Path
    data: bytes
    part: str
    summary: str = ""
    listed: ListedTest | None = None


def given_tests(valid: Documents, invalid: Documents, tests: Documents) -> SchemaTests:
    """The tests that the arguments of a library call name."""
    return SchemaTests(_as_list(valid), _as_list(invalid), _as_list(tests))


def read_tests(family: BareFamily, tests: SchemaTests) -> LoadedTests:
    """Read the tests, of which there may be none, and put each to the part that it is for."""
    parts, passed_over, ignored = Parts(family), list[str](), Ignored()
    found = _loose_files(family, parts, tests)
    # A written folder may be named both by its ledger and by its files.
    loose = {(os.path.realpath(each.subject), each.part) for each in found if each.listed}
    for file, named in _test_files(family, parts, tests.test_files):
        for each in _listed_in(file, named, parts, passed_over, ignored):
            if not loose or (os.path.realpath(each.subject), each.part) not in loose:
                found.append(each)
    if tests.corpus is not None:
        found += _from_corpus(family, parts, tests.corpus, tests.families)
    elif tests.families:
        raise ToolError("with --schema, --family picks the cases of a --corpus; give that too")
    by_part: dict[str, list[_Found]] = defaultdict(list)
    wanted = {parts.definitions[name] for name in tests.only}
    for each in found:
        if each.part in wanted or not wanted:
            by_part[each.part].append(each)
    families = _families(family, parts, list(by_part))
    targets = [_tested(families[part], part, own) for part, own in by_part.items()]
    return LoadedTests(targets, passed_over)


def tests_of_table(table: SchemaTable) -> Iterator[tuple[BareFamily, SchemaTests]]:
    """Each schema file of a manifest's table, named as the table is, with where its tests are."""
    keys = ("valid", "invalid", "tests")
    if table.is_by_definition:
        location = f"{table.file}#{percent_encoded(table.fragment, safe='/${}')}"
        family = bare_family(location, table.sources, formats=table.formats, library=True)
        names = sorted(table.only or table.names)
        valid, invalid, files = (
            [*table.paths(key, ""), *(NamedPath(p, n) for n in names for p in table.paths(key, n))]
            for key in keys
        )
        yield family.named(table.name), SchemaTests(valid, invalid, files, only=table.only)
    else:
        for each in table.schemas:
            family = bare_family(each.location, table.sources, formats=table.formats, library=True)
            valid, invalid, files = map(each.paths, keys)
            yield family.named(each.name.replace("/", "-")), SchemaTests(valid, invalid, files)


def wrong_tests(loaded: LoadedTests) -> list[str]:
    """A sentence on each test that gets another verdict, or fails in another place."""
    wrong = (each for each in loaded.tests if each.review.problem)
    return sorted(f"{each.name}: {each.review.problem}" for each in wrong)


def _as_list(given: Documents) -> list[Any]:
    several = [given] if isinstance(given, str | os.PathLike | dict) else given
    return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in several]


def _loose_files(family: BareFamily, parts: Parts, tests: SchemaTests) -> list[_Found]:
    found: dict[str, _Found] = {}
    ledger_in = cache(_ledger_in)
    for verdict, several in (("valid", tests.valid), ("invalid", tests.invalid)):
        passes = verdict == "valid"
        for index, given in enumerate(several):
            if not isinstance(given, str):
                name = f"{verdict}[{index}]"
                data, part = json_bytes(given), parts.of_file(name)
                found[name] = _Found(name, name, passes, Path(f"{name}.json"), data, part)
                continue
            for name, path, named in _files(family, parts, given):
                whole, ids = os.path.abspath(path), (f"{verdict}/{name}", os.path.normpath(path))
                entry = ledger_in(os.path.dirname(os.path.dirname(whole))).get(whole)
                part = parts.of_file(path) if named is None else named
                test = _Found(*ids, passes, Path(path), read_bytes(Path(path)), part, "", entry)
                if found.setdefault(whole, test).passes != passes:
                    raise ToolError(f"{path}: is under both --valid and --invalid")
    return list(found.values())


def _ledger_in(folder: str) -> dict[str, ListedTest]:
    """By path, the entries of the files that `mutate` wrote into the folders of this one."""
    path = os.path.join(folder, LEDGER)
    try:
        entries = TestFile(os.path.relpath(path)).tests if os.path.isfile(path) else []
    except NoTestFile:
        return {}
    return {os.path.abspath(each.subject): each for each in entries}


def _files(family: BareFamily, parts: Parts, given: str) -> Iterator[tuple[str, str, str | None]]:
    """Each document's name and path, and any part that `{name}` gives it. None is the schema."""
    for top, part in parts.tops(given):
        for name, path in documents_in(top):
            if path == given or not family.is_made_from(path):
                yield name, path, part


def _test_files(
    family: BareFamily, parts: Parts, several: Sequence[str]
) -> list[tuple[TestFile, str | None]]:
    files: dict[str, tuple[TestFile, str | None]] = {}
    others: dict[str, NoTestFile] = {}
    for _, path, named in (each for given in several for each in _files(family, parts, given)):
        if (real := os.path.realpath(path)) not in files:
            try:
                files[real] = TestFile(path), named
            except NoTestFile as error:
                others[real] = error
    if others:
        data = {os.path.realpath(test.subject) for file, _ in files.values() for test in file.tests}
        for path in (path for path in others if path not in data):
            raise others[path]
    return list(files.values())


def _listed_in(
    file: TestFile, named: str | None, parts: Parts, passed_over: list[str], ignored: Ignored
) -> Iterator[_Found]:
    number, others = 0, 0
    for group in file.groups:
        targeted = parts.of_group(file, group, named)
        others += 0 if targeted else len(group.tests)
        for test in group.tests:
            number += 1
            words = re.findall(r"\w+", f"{group.description} {test.description}".lower())
            name = "-".join(words) if words and test.description else number
            ids = f"{os.path.basename(file.path)}/{name}", f"{file.path}/{number}"
            for part in targeted:
                yield _Found(
                    *ids, test.valid, test.subject, test.read(ignored), part, test.description, test
                )
    if others:
        targets = [quote(target) for group in file.groups for target in group.targets]
        whose = f"whose target is {listed(targets)}" if targets else "whose schema is another"
        passed_over.append(f"{file.path}: passed over {counted(others, 'test')}, {whose}")


def _from_corpus(
    family: BareFamily, parts: Parts, folder: Path, names: Sequence[str]
) -> Iterator[_Found]:
    """A schema has to refuse what fails the structural phase, and admit what gets past it."""
    for case in _of_one_family(family, load_corpus(folder), folder, names):
        # The parser's cases are about a YAML profile, which no schema states.
        is_about_the_parser = case.phase == "parser" and (case.stops_at_phase or not case.passes)
        # A link could lead to any file of this machine, and reports show documents.
        is_own_file = case.subject.resolve().is_relative_to(case.folder.resolve())
        if not is_about_the_parser and is_own_file and case.subject.is_file():
            passes = case.passes or case.phase != "structural"
            part = parts.of_file(str(case.subject))
            yield _Found(case.id, case.id, passes, case.subject, case.read(), part, case.summary)


def _of_one_family(
    family: BareFamily, cases: list[Case], folder: Path, names: Sequence[str]
) -> list[Case]:
    present = list(dict.fromkeys(case.part for case in cases))
    lack = f"{folder}: has no case of the family"
    named = {part for name in names for part in parts_named(name, present, lack)}
    parts = [part for part in present if not names or part in named]
    if len(parts) > 1 and len({part.name for part in parts}) == 1:
        # One schema is for one major version, which its `$id` or else its path may name.
        for address in (family.loaded.documents[0].scope().resource.address, family.path):
            parts = [part for part in parts if re.search(rf"\b{part.version}\b", address)] or parts
    if len(parts) > 1:
        choices = listed(part.key for part in parts)
        raise ToolError(f"{folder}: say which cases are the schema's, with --family {choices}")
    return [case for case in cases if case.part in parts]


def _families(family: BareFamily, parts: Parts, wanted: list[str]) -> dict[str, BareFamily]:
    """Where there are several parts, each is named for its last key, so that no cases clash."""
    found, taken = {}, Counter[str]()
    for part in wanted:
        own = family if part == parts.default else family.at(percent_encoded(part))
        name = family.name
        if part and (len(wanted) > 1 or parts.is_by_name):
            key = re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", pointers.split(part)[-1])
            name = "-".join([name, *re.findall("[a-z0-9]+", key.lower())])
        taken[name] += 1
        name += f"-{taken[name]}" if taken[name] > 1 else ""
        found[part] = own if own.name == name else own.named(name)
    return found


def _tested(family: BareFamily, part: str, found: list[_Found]) -> TestedSchema:
    reviewer, taken = Reviewer(family), Counter(each.id for each in found)
    tests = []
    for each in found:
        fails = each.listed.fails if each.listed and not each.passes else ()
        review = reviewer.review(str(each.subject), each.data, each.passes, fails)
        case = _case(family, each, taken[each.id] > 1, review.wrong_place)
        tests.append(SchemaTest(case, part, review, each.listed))
    return TestedSchema(family, part, tests)


def _case(family: BareFamily, test: _Found, is_ambiguous: bool, defect: str) -> Case:
    return Case(
        family=family.name,
        version=family.version,
        id=test.longer_id if is_ambiguous else test.id,
        phase="structural",
        folder=test.subject.parent,
        passes=test.passes,
        incomplete=False,
        deferred=None,
        stops_at_phase=False,
        summary=test.summary,
        clause=None,
        requirements=(),
        diagnostics=frozenset(),
        effective={},
        subject=test.subject,
        document=None,
        root=None,
        symlinks={},
        data=test.data,
        defect=defect,
    )
