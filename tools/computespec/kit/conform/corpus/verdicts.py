"""A bare schema's tests, as a corpus whose cases declare a verdict and no more."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes
from computespec.kit.base.text import listed
from computespec.kit.conform.corpus.cases import Case, load_corpus, parts_named
from computespec.kit.conform.corpus.sourcemeta import Target, TestFile
from computespec.kit.engine.bare import BareFamily
from computespec.kit.reading.folders import documents_in

# A path, or a list of paths and of documents. In a list, whatever is no path is a document.
Documents = str | os.PathLike[str] | Iterable[Any]


class SchemaTests(NamedTuple):
    """Where the tests are."""

    # Files, folders of them, or the documents themselves.
    valid: Sequence[Any] = ()
    invalid: Sequence[Any] = ()
    # Sourcemeta's test files, or folders of them.
    test_files: Sequence[str] = ()
    corpus: Path | None = None
    # Of that corpus.
    families: Sequence[str] = ()


def given_tests(valid: Documents, invalid: Documents, tests: Documents) -> SchemaTests:
    """The tests that the arguments of a library call name."""
    return SchemaTests(_as_list(valid), _as_list(invalid), _as_list(tests))


def _as_list(given: Documents) -> list[Any]:
    several = [given] if isinstance(given, str | os.PathLike | dict) else given
    return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in several]


class _Test(NamedTuple):
    id: str
    # For when two folders hold the same name.
    longer_id: str
    passes: bool
    subject: Path
    data: bytes
    summary: str = ""


def load_tests(family: BareFamily, tests: SchemaTests) -> list[Case]:
    """Read the tests, of which there may be none. Each case has its document in `data`."""
    found = [*_loose_files(family, tests)]
    for top in tests.test_files:
        for _, path in _files(top, family):
            found += _listed_in(path)
    taken = Counter(each.id for each in found)
    cases = [_case(family, each, taken[each.id] > 1) for each in found]
    if tests.corpus is not None:
        cases += _from_corpus(family, tests.corpus, tests.families)
    elif tests.families:
        raise ToolError("with --schema, --family picks the cases of a --corpus; give that too")
    return cases


def targets(test_files: Sequence[str]) -> list[Target]:
    """What the test files say that they are about."""
    found = (TestFile(path).targets() for top in test_files for _, path in _files(top))
    return list(dict.fromkeys(target for each in found for target in each))


def _listed_in(path: str) -> Iterator[_Test]:
    for number, test in enumerate(TestFile(path).tests(), 1):
        name = "-".join(re.findall(r"\w+", test.description.lower())) or number
        yield _Test(f"{os.path.basename(path)}/{name}", f"{path}/{number}", *test)


def _loose_files(family: BareFamily, tests: SchemaTests) -> list[_Test]:
    found: dict[str, _Test] = {}
    for verdict, tops in (("valid", tests.valid), ("invalid", tests.invalid)):
        for index, document in enumerate(tops):
            if not isinstance(document, str):
                name = f"{verdict}[{index}]"
                subject = Path(f"{name}.json")
                found[name] = _Test(name, name, verdict == "valid", subject, json_bytes(document))
        paths = [top for top in tops if isinstance(top, str)]
        for name, path in (each for top in paths for each in _files(top, family)):
            ids = f"{verdict}/{name}", os.path.normpath(path)
            test = _Test(*ids, verdict == "valid", Path(path), read_bytes(Path(path)))
            if found.setdefault(os.path.abspath(path), test).passes != test.passes:
                raise ToolError(f"{path}: is under both --valid and --invalid")
    return list(found.values())


def _files(top: str, family: BareFamily | None = None) -> Iterator[tuple[str, str]]:
    """The name and path of a file, or of each document in a folder but the schema's own files."""
    for name, path in documents_in(top):
        if path == top or not (family and family.is_made_from(path)):
            yield name, path


def _from_corpus(family: BareFamily, folder: Path, names: Sequence[str]) -> Iterator[Case]:
    """A schema has to refuse what fails the structural phase, and admit what gets past it."""
    for case in _of_one_family(family, load_corpus(folder), folder, names):
        # The parser's cases are about a YAML profile, which no schema states.
        is_about_the_parser = case.phase == "parser" and (case.stops_at_phase or not case.passes)
        # A link could lead to any file of this machine, and reports show documents.
        is_own_file = case.subject.resolve().is_relative_to(case.folder.resolve())
        if not is_about_the_parser and is_own_file and case.subject.is_file():
            passes = case.passes or case.phase != "structural"
            data = read_bytes(case.subject)
            test = _Test(case.id, case.id, passes, case.subject, data, case.summary)
            yield _case(family, test, False)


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


def _case(family: BareFamily, test: _Test, is_ambiguous: bool) -> Case:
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
    )
