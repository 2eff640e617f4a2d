"""Checks files: reads each, tells its family, finds its root and hands it to the engine."""

from collections.abc import Iterable, Iterator
from typing import Literal

from computespec.kit.base.text import listed
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import STRICT, Reading, read
from computespec.kit.validate.discovery import Candidate
from computespec.kit.validate.recognition import Recogniser
from computespec.kit.validate.report import Notice

# Which list of the report it belongs in, or None for a file that is passed over.
Outcome = tuple[Literal["results"], Result] | tuple[Literal["errors", "skipped"], Notice] | None
# How much may be loaded and not yet judged, which bounds the memory that a run takes.
_BYTES_AHEAD = 256 * 1024


class Checker:
    def __init__(
        self,
        specification: Specification,
        family: str | None,
        standalone: bool,
        offered: frozenset[str] | None,
    ) -> None:
        self._families = specification.families
        # Among several families, a file is read strictly to tell which it is of.
        self._lone = self._families[0] if len(self._families) == 1 else None
        self._recogniser = Recogniser(specification, family)
        self._standalone = standalone
        self._offered = offered

    def has_root(self, path: str) -> bool:
        return any(family.definition.find_root(path) for family in self._families)

    def check(self, candidates: Iterable[Candidate]) -> list[Outcome]:
        """What the report says of each file, in order.

        Each step is taken for many files before the next, so that its code stays in the
        processor's cache. That is a fifth quicker than taking one file at a time.
        """
        outcomes: list[Outcome] = []
        for group in self._load_ahead(candidates):
            parsed = [(c, self._parse(c, it) if isinstance(it, bytes) else it) for c, it in group]
            outcomes += [self._judge(c, it) if isinstance(it, Reading) else it for c, it in parsed]
        return outcomes

    def _load_ahead(
        self, candidates: Iterable[Candidate]
    ) -> Iterator[list[tuple[Candidate, bytes | Outcome]]]:
        group, size = [], 0
        for candidate in candidates:
            loaded = self._load(candidate)
            group.append((candidate, loaded))
            size += len(loaded) if isinstance(loaded, bytes) else 0
            if size > _BYTES_AHEAD:
                yield group
                group, size = [], 0
        yield group

    def _load(self, candidate: Candidate) -> bytes | Outcome:
        """The file's bytes, or else all that there is to say of it."""
        file, path, origin = candidate
        if origin == "outside":
            message = "links outside the folder, so it was not read; name it to check it"
            is_ours = self._recogniser.knows_the_name(path)
            return ("skipped", Notice(file=file, message=message)) if is_ours else None
        try:
            return DISK.read(path, (self._lone.profile if self._lone else STRICT).largest + 1)
        except Unreadable as error:
            return self._unreadable(candidate, error)

    def _parse(self, candidate: Candidate, data: bytes) -> Reading | Outcome:
        try:
            return self._lone.parse(data, candidate.path) if self._lone else read(data, STRICT)
        except Unreadable as error:
            return self._unreadable(candidate, error)

    def _unreadable(self, candidate: Candidate, error: Unreadable) -> Outcome:
        file, path, origin = candidate
        # A pipe or a broken link is ours only by its name; a locked file could be anything.
        is_special = origin == "found" and DISK.kind(path) != "file"
        if is_special and not self._recogniser.knows_the_name(path):
            return None
        return "errors", Notice(
            file=file, message=error.cause if error.path == path else str(error)
        )

    def _judge(self, candidate: Candidate, reading: Reading) -> Outcome:
        file, path, origin = candidate
        result: Result | None
        try:
            if families := self._recogniser.families_of(path, reading, is_named=origin == "named"):
                result = self._best_fit(families, path, reading)
            elif origin != "named":
                return None
            elif not (result := self._too_broken_to_tell(path, reading)):
                return "errors", Notice(file=file, message=self._of_no_family())
        except RuleBroke as error:
            return "errors", Notice(file=file, message=str(error))
        except Unreadable as error:
            return self._unreadable(candidate, error)
        result["file"] = file
        return "results", result

    def _best_fit(self, families: list[Family], path: str, reading: Reading) -> Result:
        """The result with the fewest diagnostics, and of equals the newest version's."""
        if len(families) == 1:
            return self._examine(families[0], path, reading)
        families = sorted(families, key=lambda family: -family.part.major)
        results = [self._examine(family, path, reading) for family in families]
        result = min(results, key=lambda each: len(each["diagnostics"]))
        if result["phase"] == "parser":
            # The oldest, so that a new version changes no code for a file that names none.
            result = [each for each in results if each["family"] == result["family"]][-1]
            result["specVersion"] = None
            if len({each["family"] for each in results}) > 1:
                result["family"] = None
        return result

    def _examine(self, family: Family, path: str, reading: Reading) -> Result:
        rootless = self._standalone or DISK.is_piped(path)
        root = None if rootless else family.definition.find_root(path)
        return examine(
            family, DISK, path, root, offered=self._offered, reading=reading, for_people=True
        ).result

    def _too_broken_to_tell(self, path: str, reading: Reading) -> Result | None:
        """The result for a file that does not parse, which is the same in every strict family."""
        if not reading.faults or reading.value is not None:
            return None
        family = min(self._families, key=lambda each: each.profile != STRICT)
        result = self._examine(family, path, reading)
        result["family"] = result["specVersion"] = None
        # A more lenient profile may have read it, and then its family matters after all.
        return result if result["phase"] == "parser" else None

    def _of_no_family(self) -> str:
        names = listed(dict.fromkeys(family.name for family in self._families))
        return (
            f"neither its name nor its content shows its family; give --family ({names}), "
            "or --schema with a JSON Schema to judge it by"
        )
