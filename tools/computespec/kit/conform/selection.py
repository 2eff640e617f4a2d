"""A corpus, what identifies it, and the cases of it that a run selects."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.globs import fits
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.base.trees import DISK, LARGEST_FILE
from computespec.kit.base.version import VERSION
from computespec.kit.conform.corpus.cases import Case, indexes_in, load_corpus, parts_named
from computespec.kit.conform.corpus.judging import PROFILES, Profile
from computespec.kit.conform.report import CorpusFacts
from computespec.kit.engine.locating import installed
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification

_DIGEST = re.compile("sha256:[0-9a-f]{64}")


class Corpus:
    """The cases in `folder`, by default the specification's own, or a bare schema's `tests`."""

    def __init__(
        self,
        specification: Specification,
        folder: Path | None = None,
        tests: list[Case] | None = None,
    ) -> None:
        self.specification = specification
        self._folder = folder
        self.has_verdicts_only = tests is not None
        self.cases = tests or load_corpus(
            folder or specification.root / "conformance", borrowed=True
        )
        self.parts = list(dict.fromkeys(case.part for case in self.cases))

    @cached_property
    def digest(self) -> str:
        return digest_of(self.cases)

    @cached_property
    def is_own(self) -> bool:
        """Whether this is the specification's own corpus, or an exact copy of some families."""
        if self.has_verdicts_only or self._folder is None:
            return not self.has_verdicts_only
        homes = [self.specification.root / "conformance" / part.key for part in self.parts]
        indexes = [home / "cases.json" for home in homes]
        if not indexes or not all(index.is_file() for index in indexes):
            return False
        # Counting tells most corpora from ours without reading every case of it.
        if len(self.cases) != sum(len(read_json(index)["cases"]) for index in indexes):
            return False
        return self.digest == digest_of(c for h in homes for c in load_corpus(h, borrowed=True))

    @cached_property
    def prose(self) -> Specification | None:
        """What the cases cite: our prose for our corpus, or that which an export has beside it."""
        if self.is_own or self._folder is None:
            return self.specification if self.is_own else None
        root = _root_of(self._folder)
        if not all((root / "spec" / part.key / "index.json").is_file() for part in self.parts):
            return None
        return Specification(root, self.specification.manifest)

    @property
    def schemas(self) -> dict[Part, Path]:
        """The specification's bundles, and for other families those that an export has."""
        own = {family.part: family.bundle_path for family in self.specification.families}
        if self._folder is None or self.has_verdicts_only:
            return own
        root = _root_of(self._folder)
        beside = {part: root / part.bundle_name for part in self.parts if part not in own}
        return own | {part: path for part, path in beside.items() if path.is_file()}

    def require_digest(self, wanted: str, families: Sequence[str] = ()) -> None:
        """Refuse to go on, unless it is the digest of the corpus or of these families' cases."""
        if not _DIGEST.fullmatch(wanted):
            raise ToolError(f"--digest: {quote(wanted)} is not sha256: and 64 hexadecimal digits")
        found = digest_of(self.select(families)) if families else self.digest
        if wanted != found and wanted != self.digest:
            name = self._folder or f"the corpus of {self.specification.name}"
            among = f" for {listed(families, 'and')}" if families else ""
            raise ToolError(
                f"{name}: is not the corpus that --digest pins; its digest{among} is {found}"
            )

    def cores_of(self, *parts: Part) -> set[Part]:
        """The cores of these families, where the corpus indexes a core's cases on their own."""
        families = self.specification.families
        return {each.core for each in families if each.part in parts}.intersection(self.parts)

    @property
    def facts(self) -> CorpusFacts:
        name = self.specification.name if self.is_own else str(self._folder)
        majors = ", ".join(sorted({part.version for part in self.parts}))
        if self.has_verdicts_only:
            name, majors = f"the tests of {self.specification.name}", ""
        # The tool's version says nothing of a corpus that does not come with the tool.
        comes_with_tool = self.is_own and name == installed().name
        facts = CorpusFacts(
            name=name,
            version=VERSION if comes_with_tool else majors,
            digest=self.digest,
            families=[part.label for part in self.parts],
            cases=len(self.cases),
        )
        if self.is_own and any(each.part not in self.parts for each in self.specification.families):
            facts["partial"] = True
        return facts

    def select(
        self,
        families: Sequence[str] = (),
        profile: Profile | None = None,
        globs: Sequence[str] = (),
    ) -> list[Case]:
        """The cases that pass every filter. Each filter has to match something."""
        if not self.cases:
            raise ToolError(f"{self._folder or 'the corpus'}: lists no case")
        lack = "the corpus has no case of the family"
        parts = {part for name in families for part in parts_named(name, self.parts, lack)}
        parts |= self.cores_of(*parts)
        cases = [case for case in self.cases if not families or case.part in parts]
        if profile is not None:
            cases = [case for case in cases if case.phase in PROFILES[profile]]
            if not cases:
                raise ToolError(f"no case is left in the {profile} profile")
        # Thousands of whole names may be given, and each needs no search.
        chosen = {case.name for case in cases}.intersection(globs)
        patterns = [glob for glob in globs if glob not in chosen]
        chosen |= {case.name for glob in patterns for case in _picked(cases, glob)}
        return [case for case in cases if not globs or case.name in chosen]


def _root_of(corpus: Path) -> Path:
    """The folder above `conformance/<family>/<version>/cases.json`."""
    return indexes_in(corpus)[0].resolve().parent.parent.parent.parent


def digest_of(cases: Iterable[Case]) -> str:
    lines = sorted(
        f"{case.full_name}/{name} {hashlib.sha256(data).hexdigest()}\n"
        for case in cases
        for name, data in case_files(case)
    )
    joined = "".join(lines).encode("utf-8", "backslashreplace")
    return f"sha256:{hashlib.sha256(joined).hexdigest()}"


def case_files(case: Case) -> Iterator[tuple[str, bytes]]:
    """Each file of a case by its relative path. A symlink's content is its target."""
    if case.data is not None:
        yield "valid" if case.passes else "invalid", case.data
        return
    for name, path, kind in DISK.walk(str(case.folder)):
        if kind == "link":
            yield name, DISK.link_target(path).encode("utf-8", "surrogateescape")
        elif kind != "folder":
            yield name, DISK.read(path, LARGEST_FILE)


def _picked(cases: list[Case], glob: str) -> list[Case]:
    """The cases whose name matches, or failing that those that cite a matching requirement."""
    for test in (_matches, _cites):
        if picked := [case for case in cases if test(case, glob)]:
            return picked
    raise ToolError(f"no case matches {quote(glob)}{_hint(cases, glob)}")


def _cites(case: Case, glob: str) -> bool:
    """Whether a case cites a matching id. `ID` is of any major version, `v2/ID` of one."""
    version, _, name = glob.rpartition("/")
    is_in_version = version in ("", case.version)
    return is_in_version and any(_fits(each, name) for each in case.requirements)


def _matches(case: Case, glob: str) -> bool:
    names = [case.id, case.name]
    # A v1 case may be asked for with its version, though its name holds none.
    if glob.startswith(f"{case.part.key}/"):
        names.append(case.full_name)
    return any(name == glob or _fits(name, glob) for name in names)


def _fits(name: str, glob: str) -> bool:
    """Match a whole name. It is no path, so its slashes are hidden from the matcher."""
    return fits(name.replace("/", "\0"), [glob.replace("/", "\0")])


def _hint(cases: list[Case], glob: str) -> str:
    for wider in (f"{glob}*", f"*{glob}*"):
        if any(_matches(case, wider) for case in cases):
            return f"; did you mean {quote(wider)}?"
    cited = {name for case in cases for name in case.requirements}
    if glob not in cited and (near := suggestion(glob, cited)):
        return f", nor cites it{near}"
    return (
        f"; a glob is matched against the id, and against a name such as {cases[0].name}, "
        "and then against the requirements that a case cites"
    )
