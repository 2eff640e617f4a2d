"""A corpus, what identifies it, and the cases of it that a run selects."""

import hashlib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import LARGEST_FILE, read_json
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.base.trees import DISK
from computespec.kit.base.version import VERSION
from computespec.kit.conform.corpus.cases import Case, load_corpus
from computespec.kit.conform.profiles import PROFILES, Profile
from computespec.kit.conform.report import CorpusFacts
from computespec.kit.engine.specification import Specification


class Corpus:
    """The cases in `folder`, by default the specification's own."""

    def __init__(self, specification: Specification, folder: Path | None = None) -> None:
        self.specification = specification
        self._folder = folder
        self.cases = load_corpus(folder or specification.root / "conformance")
        self.families = list(dict.fromkeys(case.family for case in self.cases))

    @cached_property
    def digest(self) -> str:
        lines = sorted(
            f"{case.family}/{case.version}/{case.id}/{name} {hashlib.sha256(data).hexdigest()}\n"
            for case in self.cases
            for name, data in case_files(case)
        )
        listing = "".join(lines).encode("utf-8", "backslashreplace")
        return f"sha256:{hashlib.sha256(listing).hexdigest()}"

    @cached_property
    def is_own(self) -> bool:
        """True also for a faithful copy, such as `export` writes."""
        if self._folder is None:
            return True
        indexes = self.specification.root.glob("conformance/*/v*/cases.json")
        # Counting tells most corpora from ours without reading every case of it.
        if len(self.cases) != sum(len(read_json(index)["cases"]) for index in indexes):
            return False
        return self.digest == Corpus(self.specification).digest

    @property
    def facts(self) -> CorpusFacts:
        majors = ", ".join(sorted({case.version for case in self.cases}))
        return CorpusFacts(
            name="computespec" if self.is_own else str(self._folder),
            version=VERSION if self.is_own else majors,
            digest=self.digest,
            families=self.families,
            cases=len(self.cases),
        )

    def select(
        self,
        families: Sequence[str] = (),
        profile: Profile | None = None,
        globs: Sequence[str] = (),
    ) -> list[Case]:
        """The cases that pass every filter. Each filter has to match something."""
        present = self.families
        if not present:
            raise ToolError(f"{self._folder or 'the corpus'}: lists no case")
        for family in families:
            if family not in present:
                hint = suggestion(family, present) or f"; choose from {listed(present)}"
                raise ToolError(f"the corpus has no case of the family {quote(family)}{hint}")
        cases = [case for case in self.cases if not families or case.family in families]
        if profile is not None:
            cases = [case for case in cases if case.phase in PROFILES[profile]]
            if not cases:
                raise ToolError(f"no case is left in the {profile} profile")
        for glob in globs:
            if not any(_matches(case, glob) for case in cases):
                raise ToolError(f"no case matches {quote(glob)}{_hint(cases, glob)}")
        return [case for case in cases if not globs or any(_matches(case, g) for g in globs)]


def case_files(case: Case) -> Iterator[tuple[str, bytes]]:
    """Each file of a case by its relative path. A symlink's content is its target."""
    for name, path, kind in DISK.walk(str(case.folder)):
        if kind == "link":
            yield name, DISK.link_target(path).encode("utf-8", "surrogateescape")
        elif kind != "folder":
            yield name, DISK.read(path, LARGEST_FILE)


def _matches(case: Case, glob: str) -> bool:
    return any(name == glob or fnmatchcase(name, glob) for name in (case.id, case.name))


def _hint(cases: list[Case], glob: str) -> str:
    for wider in (f"{glob}*", f"*{glob}*"):
        if any(_matches(case, wider) for case in cases):
            return f"; did you mean {quote(wider)}?"
    return f"; a glob is matched against the id, and against a name such as {cases[0].name}"
