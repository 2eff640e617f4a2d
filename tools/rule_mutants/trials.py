"""Puts a mutant to the cases that reach its lines, in this process, up to the first kill."""

import gc
import resource
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

from computespec.compute import families
from computespec.kit.base.errors import ToolError
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import judge
from computespec.kit.conform.corpus.reference import answer_of
from computespec.kit.conform.corpus.staging import Staged, stage
from computespec.kit.engine.parts import FIRST_VERSION
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import Reading

FAMILIES = Path(families.__file__).parent
# A mutant that loops is killed by these limits.
_SPARE_SECONDS = 1
_MEMORY = 2 * 1024**3


class Mutant(NamedTuple):
    path: Path
    source: str
    start: int
    end: int
    replacement: str
    # A case that runs none of these cannot notice it. None for code that runs on import.
    lines: range | None

    def compiled(self) -> CodeType:
        mutated = self.source[: self.start] + self.replacement + self.source[self.end :]
        return compile(mutated, self.path, "exec")


class Fate(Enum):
    KILLED = auto()
    SURVIVED = auto()
    # It passed, and changed only what the prose leaves free.
    REWORDED = auto()


class _TooSlow(BaseException):
    """Stops a mutant that loops. It is no `Exception`, so that no rule catches it."""


class _Trial(NamedTuple):
    case: Case
    family: Family
    staged: Staged
    reading: Reading
    # Of the rules as they are.
    result: Result
    seconds: float
    # The lines that it runs, by file.
    files: dict[str, set[int]]


class Corpus:
    """The cases that reach the rules, laid out and parsed once."""

    def __init__(self, specification: Specification, cases: Sequence[Case], scratch: Path) -> None:
        self._specification = specification
        self._codes = {
            str(path): compile(path.read_bytes(), path, "exec") for path in FAMILIES.rglob("*.py")
        }
        traced = [
            _traced(specification.family(case.part.key), case, stage(case, scratch / str(number)))
            for number, case in enumerate(cases)
            if case.passes or case.phase == "semantic"
        ]
        self._trials = sorted(traced, key=lambda trial: trial.seconds)
        self._by_line: dict[tuple[str, int], set[int]] = defaultdict(set)
        for index, trial in enumerate(self._trials):
            for file, lines in trial.files.items():
                for line in lines:
                    self._by_line[file, line].add(index)
        gc.freeze()
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        signal.signal(signal.SIGPROF, _give_up)

    def fate(self, mutant: Mutant) -> Fate:
        codes = self._codes | {str(mutant.path): mutant.compiled()}
        for module in _family_modules():
            del sys.modules[module.__name__]
        for family in self._specification.families:
            vars(family).pop("definition", None)
        try:
            with _importing(codes):
                return _run(self._reaching(mutant))
        except (Exception, _TooSlow):
            return Fate.KILLED
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _reaching(self, mutant: Mutant) -> list[_Trial]:
        file = str(mutant.path)
        if mutant.lines is not None:
            indexes = set().union(*(self._by_line[file, line] for line in mutant.lines))
            return [self._trials[index] for index in sorted(indexes)]
        # A constant may matter to any case of a family that uses its file.
        users = {trial.family for trial in self._trials if file in trial.files}
        trials = [trial for trial in self._trials if trial.family in users or not users]
        return sorted(trials, key=lambda trial: file not in trial.files)


def _importing(codes: dict[str, CodeType]) -> AbstractContextManager[object]:
    """While it lasts, importing one of these files runs the code given for it."""
    from_disk = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return codes.get(loader.path) or from_disk(loader, name)

    return patch.object(SourceFileLoader, "get_code", get_code)


def _give_up(number: int, frame: FrameType | None) -> None:
    raise _TooSlow


def _run(trials: Sequence[_Trial]) -> Fate:
    reworded = deeper = False
    for case, family, staged, reading, before, seconds, _ in trials:
        signal.setitimer(signal.ITIMER_PROF, _SPARE_SECONDS + 3 * seconds)
        after = examine(family, DISK, staged.document, staged.root, reading=reading).result
        if judge(case, answer_of(family, after), exact=True).problems:
            return Fate.KILLED
        reworded |= after != before
        deeper |= _apart_from_wording(case, after) != _apart_from_wording(case, before)
    return Fate.REWORDED if reworded and not deeper else Fate.SURVIVED


def _apart_from_wording(case: Case, result: Result) -> object:
    """A result's codes and pointers, repeats included, and after v1 its deferrals too."""
    pairs = sorted((each["code"], each["path"]) for each in result["diagnostics"])
    return pairs if case.version == FIRST_VERSION else (pairs, result["deferred"])


def _traced(family: Family, case: Case, staged: Staged) -> _Trial:
    files: dict[str, set[int]] = defaultdict(set)
    folder = str(FAMILIES)

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(folder):
            return None
        files[frame.f_code.co_filename].add(frame.f_lineno)
        return trace

    started = time.process_time()
    result, reading = examine(family, DISK, staged.document, staged.root)
    seconds = time.process_time() - started
    if problems := judge(case, answer_of(family, result), exact=True).problems:
        raise ToolError(f"{case.folder}: with no mutant, the validator {problems[0]}")
    # What a cache holds would hide the lines that made it.
    for module in _family_modules():
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()
    sys.settrace(trace)
    try:
        examine(family, DISK, staged.document, staged.root, reading=reading)
    finally:
        sys.settrace(None)
    return _Trial(case, family, staged, reading, result, seconds, files)


def _family_modules() -> list[ModuleType]:
    return [module for name, module in sys.modules.items() if name.startswith(families.__name__)]
