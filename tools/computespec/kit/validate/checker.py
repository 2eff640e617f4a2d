"""Checks files: reads each, tells its family, finds its root and hands it to the engine."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal

from computespec.kit.base.globs import fits
from computespec.kit.base.text import listed
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import STRICT, Reading, read
from computespec.kit.schemas.first_engine import GaveUp
from computespec.kit.validate.discovery import SUFFIXES, Candidate
from computespec.kit.validate.recognition import Recogniser
from computespec.kit.validate.report import Notice

# An entry of the report, after the list that it belongs in. A file that is passed over has none.
Outcome = tuple[Literal["results"], Result] | tuple[Literal["errors", "skipped"], Notice]


class Checker(ABC):
    """Turns each file into results, or into the reason why it has none."""

    def check(self, candidates: Iterable[Candidate]) -> list[list[Outcome]]:
        """What the report says of each file, in order."""
        return [self._outcomes(candidate) for candidate in candidates]

    def _outcomes(self, candidate: Candidate) -> list[Outcome]:
        file, path, is_named, refusal = candidate
        if refusal:
            return self._unchecked(candidate, *refusal)
        try:
            results = self.judge(path, is_named)
        except Unreadable as error:
            cause = error.cause if error.path == path else str(error)
            return self._unchecked(candidate, "errors", cause)
        except (RuleBroke, GaveUp) as error:
            return [("errors", Notice(file=file, message=str(error)))]
        for result in results:
            result["file"] = file
        return [("results", result) for result in results]

    def _unchecked(
        self, candidate: Candidate, key: Literal["errors", "skipped"], cause: str
    ) -> list[Outcome]:
        file, path, is_named, _ = candidate
        # A pipe or a link is ours only by its name, but a locked file may be anything.
        is_ours = is_named or DISK.kind(path) == "file" or self.knows_the_name(path)
        return [(key, Notice(file=file, message=cause))] if is_ours else []

    @abstractmethod
    def judge(self, path: str, is_named: bool) -> list[Result]:
        """A file's results, or none if it was found and is not ours. Raises `Unreadable`."""

    @abstractmethod
    def wants(self, path: str) -> bool:
        """Whether a file in a folder is worth opening."""

    def knows_the_name(self, path: str) -> bool:
        """Whether a file that cannot be read is ours by its name."""
        return True

    def has_root(self, path: str) -> bool:
        """Whether a file's name lets its rules look at its neighbours."""
        return False

    def name_matters(self, path: str) -> bool:
        """Whether a link may be judged otherwise than the file that it leads to."""
        return self.has_root(path)

    def folders_affected_by(self, changed: list[str]) -> list[str]:
        """The folders in which changed files can affect every document."""
        return []


class FamilyChecker(Checker):
    """Judges files by the families of a specification with prose."""

    def __init__(
        self,
        specification: Specification,
        chosen: list[Family],
        standalone: bool,
        offered: frozenset[str] | None,
    ) -> None:
        self._families = specification.families
        # Among several families, a file is read strictly to tell which it is of.
        self._profile = self._families[0].profile if len(self._families) == 1 else STRICT
        self._recogniser = Recogniser(specification, chosen)
        self._standalone = standalone
        self._offered = offered
        globs = [glob for each in self._families for glob in each.settings.globs]
        # A file with a usual suffix is looked at anyway.
        self._globs = [glob for glob in globs if not glob.endswith(SUFFIXES)]

    def wants(self, path: str) -> bool:
        return path.lower().endswith(SUFFIXES) or fits(path, self._globs)

    def knows_the_name(self, path: str) -> bool:
        return self._recogniser.knows_the_name(path)

    def has_root(self, path: str) -> bool:
        return any(family.definition.find_root(path) for family in self._families)

    def judge(self, path: str, is_named: bool) -> list[Result]:
        reading = read(DISK.read(path, self._profile.largest + 1), self._profile)
        if families := self._recogniser.families_of(path, reading, is_named=is_named):
            return [self._best_fit(families, path, reading)]
        if not is_named:
            return []
        if result := self._too_broken_to_tell(path, reading):
            return [result]
        names = listed(dict.fromkeys(family.name for family in self._families))
        raise Unreadable(
            path,
            f"neither its name nor its content shows its family; give --family ({names}), "
            "or --schema with a JSON Schema to judge it by",
        )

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
        result = examine(
            family, DISK, path, root, offered=self._offered, reading=reading, for_people=True
        ).result
        if not (root or rootless) and any(each["needs"] == "root" for each in result["deferred"]):
            _blame_the_name(family, path, result)
        return result

    def _too_broken_to_tell(self, path: str, reading: Reading) -> Result | None:
        """The result for a file that does not parse, which is the same in every strict family."""
        if not reading.faults or reading.value is not None:
            return None
        family = min(self._families, key=lambda each: each.profile != STRICT)
        result = self._examine(family, path, reading)
        result["family"] = result["specVersion"] = None
        # A more lenient profile may have read it, and then its family matters after all.
        return result if result["phase"] == "parser" else None


def _blame_the_name(family: Family, path: str, result: Result) -> None:
    """Say which name would have given a file its root. A slip for that name gets no pass."""
    folder, name = os.path.split(path)
    usual = (glob.rpartition("/")[2] for glob in family.settings.globs)
    right = [each for each in usual if family.definition.find_root(f"{folder}/{each}")]
    if not right or "*" in right[0]:
        return
    # As in `event.YAML`, `Event.yml` and `event.yaml.txt`.
    meant = name.lower().removesuffix(".txt").replace(".yml", ".yaml")
    if meant in right and result["valid"]:
        raise Unreadable(
            path,
            f"is not named {right[0]}, so the rules about its folder cannot be checked; "
            "rename it, or give --standalone",
        )
    result["usualName"] = right[0]
