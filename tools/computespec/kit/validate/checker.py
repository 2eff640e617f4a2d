"""Checks one file: reads it, tells its family, finds its root and hands it to the engine."""

from typing import Literal

from computespec.kit.base.text import listed
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.definition import UnknownFile
from computespec.kit.engine.pipeline import RuleBroke, examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import STRICT, Reading, read
from computespec.kit.validate.discovery import Candidate
from computespec.kit.validate.recognition import claimants, of_stated_version
from computespec.kit.validate.report import Notice

# Which list of the report it belongs in, or None for a file that is passed over.
Entry = tuple[Literal["results"], Result] | tuple[Literal["errors", "skipped"], Notice] | None


class Checker:
    def __init__(
        self,
        specification: Specification,
        family: str | None,
        standalone: bool,
        offered: frozenset[str] | None,
    ) -> None:
        self._families = specification.families
        self._chosen = specification.versions_of(family) if family else None
        if not family and len(specification.manifest.families) == 1:
            self._chosen = self._families
        self._standalone = standalone
        self._offered = offered
        walk_filter = specification.conventions.walk_filter
        self._is_ours = walk_filter() if walk_filter else None

    def has_root(self, path: str) -> bool:
        return any(family.definition.find_root(path) for family in self._families)

    def check(self, candidate: Candidate) -> Entry:
        file, path, origin = candidate
        if origin == "outside":
            message = "links outside the folder, so it was not read; name it to check it"
            return ("skipped", Notice(file=file, message=message)) if self._by_name(path) else None
        try:
            return self._judge(candidate)
        except RuleBroke as error:
            return "errors", Notice(file=file, message=str(error))
        except Unreadable as error:
            # A pipe or a broken link is ours only by its name; a locked file could be anything.
            if origin == "found" and DISK.kind(path) != "file" and not self._by_name(path):
                return None
            return "errors", Notice(
                file=file, message=error.cause if error.path == path else str(error)
            )

    def _judge(self, candidate: Candidate) -> Entry:
        file, path, origin = candidate
        first = self._families[0]
        if not first.has_prose:
            # A bare schema has no way to know its documents, so it takes every file.
            if origin == "found" and first.is_made_from(path):
                return None
            result = examine(first, DISK, path).result
            result["file"] = file
            return "results", result
        reading = read(DISK.read(path, STRICT.largest + 1), STRICT)
        if self._chosen and origin == "named":
            families = of_stated_version(self._chosen, reading)
        else:
            # A pipe is not in the working folder, whose name could give it a family.
            unknown = UnknownFile.at("" if DISK.is_piped(path) else path, reading)
            families = of_stated_version(claimants(self._families, unknown), reading)
            if origin == "found":
                families = self._kept_in_a_walk(families, unknown)
            # In a folder, `--family` picks that family's documents; it does not rename the others.
            families = [each for each in families if not self._chosen or each in self._chosen]
        if not families:
            return self._of_no_family(candidate, reading) if origin == "named" else None
        # The best fit decides, and of equals the newest.
        families = sorted(families, key=lambda family: -family.part.major)
        results = [self._examine(family, path, reading) for family in families]
        result = min(results, key=lambda each: len(each["diagnostics"]))
        if result["phase"] == "parser":
            # The oldest, so that a new version changes no code for a file that names none.
            result = [each for each in results if each["family"] == result["family"]][-1]
        if len(results) > 1 and result["phase"] == "parser":
            result["specVersion"] = None
            if len({each["family"] for each in results}) > 1:
                result["family"] = None
        result["file"] = file
        return "results", result

    def _examine(self, family: Family, path: str, reading: Reading) -> Result:
        rootless = self._standalone or DISK.is_piped(path)
        root = None if rootless else family.definition.find_root(path)
        return examine(
            family, DISK, path, root, offered=self._offered, reading=reading, for_people=True
        ).result

    def _of_no_family(self, candidate: Candidate, reading: Reading) -> Entry:
        if reading.faults and reading.value is None:
            # Too broken to tell, and any family of this profile would say the same.
            family = min(self._families, key=lambda each: each.profile != STRICT)
            result = self._examine(family, candidate.path, reading)
            result["file"], result["family"], result["specVersion"] = candidate.file, None, None
            # A more lenient profile may have read it, and then its family matters after all.
            if result["phase"] == "parser":
                return "results", result
        names = listed(dict.fromkeys(family.name for family in self._families))
        message = f"neither its name nor its content shows its family; give --family ({names})"
        return "errors", Notice(file=candidate.file, message=message)

    def _kept_in_a_walk(self, families: list[Family], file: UnknownFile) -> list[Family]:
        return [each for each in families if not self._is_ours or self._is_ours(file, each.name)]

    def _by_name(self, path: str) -> bool:
        """For what cannot be read. No tool keeps a pipe as its file, so its name is enough."""
        file = UnknownFile.at(path, None)
        families = claimants(self._chosen or self._families, file)
        if DISK.kind(path) == "link":
            families = self._kept_in_a_walk(families, file)
        return bool(families)
