"""A corpus as one pytest test for each case."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import Profile
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.conform.corpus.verdicts import Documents, SchemaTests, given_tests, read_tests
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.conform.outcomes import Judge
from computespec.kit.conform.rendering.text import failure_lines
from computespec.kit.conform.report import Identity
from computespec.kit.conform.selection import Corpus
from computespec.kit.conform.validators import messages
from computespec.kit.conform.validators.interface import (
    Acceptance,
    Breakdown,
    Reference,
    Reply,
    read_reply,
)
from computespec.kit.engine.bare import BareSchema, SchemaSource, family_of
from computespec.kit.engine.locating import installed, specification_in
from computespec.kit.engine.parts import FIRST_VERSION, Part

# Takes a family (`widget`, or `widget/v2`), a document and its root, if any. Gives the diagnostics,
# a whole reply of the adapter protocol without its id, or whether the document is valid.
Validate = Callable[
    [str, Path, Path | None], Iterable[Mapping[str, Any]] | Mapping[str, Any] | bool
]


def corpus_test(
    validate: Validate | None = None,
    *,
    families: Sequence[str] = (),
    profile: Profile = "offline",
    strict: bool = False,
    effective: bool = False,
    known_failures: str | os.PathLike[str] | None = None,
    corpus: str | os.PathLike[str] | None = None,
    spec: str | os.PathLike[str] | None = None,
    schema: BareSchema | SchemaSource | None = None,
    valid: Documents = (),
    invalid: Documents = (),
    tests: Documents = (),
) -> Callable[..., None]:
    """A parametrised test function, to be given a name that starts with `test_`.

    The cases are a corpus, or with `schema` its `valid`, `invalid` and `tests`. Without `validate`,
    our own validator judges them.

    `families` are those that `validate` takes. As in an adapter's hello, a bare name means v1, and
    a later version is asked about only when it is named, as in `widget/v2`.
    """
    # `computespec.testing` has to be importable where pytest is not installed.
    import pytest

    names = [families] if isinstance(families, str) else list(families)
    folder = None if corpus is None else Path(corpus)
    named = given_tests(valid, invalid, tests)
    if schema is not None:
        if spec is not None:
            raise ToolError("`schema` cannot go with `spec`")
        sources = _tests_of(schema, named._replace(corpus=folder, families=names))
        names = [source.specification.name for source in sources]
        cases = {case.name: (case, source) for source in sources for case in source.cases}
    elif any(named):
        raise ToolError("give `schema` with `valid`, `invalid` and `tests`")
    else:
        source = Corpus(installed() if spec is None else specification_in(Path(spec)), folder)
        sources = [source]
        names = names or [part.name for part in source.parts if part.version == FIRST_VERSION]
        taken = [Part.parse(name) for name in names]
        cases = {c.name: (c, source) for c in source.select(names, profile) if c.part in taken}
    if not cases:
        raise ToolError("no v1 case is selected; name a later version in `families`, as NAME/v2")
    every = [case for source in sources for case in source.cases]
    known = KnownFailures(Path(known_failures), every) if known_failures else None
    identity = Identity(
        name="",
        version="",
        kind="function",
        families=names,
        profile=profile,
        effective=effective,
    )
    parameters = []
    for name, (case, _) in cases.items():
        marks = []
        if known and (reason := known.reason(name)):
            # A core's case may be listed under another family, whose test then expects the failure.
            marks.append(pytest.mark.xfail(reason=reason, strict=known.lists(name)))
        parameters.append(pytest.param(case, id=name, marks=marks))
    parameters += [
        pytest.param(stale, id="known-failures") for stale in (known.stale([]) if known else ())
    ]

    @pytest.mark.parametrize("case", parameters)
    def test(case: Case | str, tmp_path_factory: pytest.TempPathFactory) -> None:
        if isinstance(case, str):
            pytest.fail(case, pytrace=False)
        source = cases[case.name][1]
        specification = source.specification
        # `tmp_path` is named after the test, and so after the case.
        staged = stage(case, tmp_path_factory.mktemp("case") / "files")
        if validate is None:
            reply: Reply = Reference(specification).ask(case.part, staged)
        else:
            document, root = staged
            reply = _reply(validate(case.part.label, Path(document), Path(root) if root else None))
        result = Judge(specification, strict, rerun=lambda case: "").result(case, identity, reply)
        if result["outcome"] == "skipped":
            pytest.skip(result["reasons"][0])
        if result["outcome"] != "passed":
            requirements = source.prose.all_requirements if source.prose else {}
            sentences = {name: each["sentence"] for name, each in requirements.items()}
            pytest.fail("\n".join(failure_lines(result, sentences)), pytrace=False)

    return test


def _tests_of(schema: BareSchema | SchemaSource, tests: SchemaTests) -> list[Corpus]:
    family = family_of(schema, library=True)
    loaded = read_tests(family, tests)
    if not loaded.targets:
        why = "".join(loaded.passed_over[:1]) or "give `valid`, `invalid` or `tests`"
        raise ToolError(f"found no test of {family.location}; {why}")
    for note in loaded.notes:
        warnings.warn(note, stacklevel=3)
    return [Corpus(each.family.specification, tests=each.cases) for each in loaded.targets]


def _reply(given: Any) -> Reply:
    if isinstance(given, bool):
        return Acceptance(given)
    if isinstance(given, Mapping):
        reply = {"id": "", **given}
    else:
        reply = {"id": "", "diagnostics": list(given) if isinstance(given, Iterable) else given}
    try:
        messages.check({**reply, "effective": None}, "validate-reply")
    except messages.Malformed as flaw:
        return Breakdown(f"the function's result {flaw}")
    return read_reply(reply)
