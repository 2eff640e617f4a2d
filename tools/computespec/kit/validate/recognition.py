"""Tells a file's family from its name and content, and its major version from what it says."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from computespec.kit.base.globs import fits
from computespec.kit.base.trees import DISK
from computespec.kit.engine.definition import Confidence, UnknownFile
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import Reading

# How sure some families are of a file, and those families.
_Test = tuple[Callable[[UnknownFile], Confidence], list[Family]]


class Recogniser:
    def __init__(self, specification: Specification, chosen: list[Family]) -> None:
        """`chosen` is what `--family` picks, if it is given."""
        conventions = specification.conventions
        is_lone = len(specification.manifest.families) == 1
        self._chosen = chosen or (specification.families if is_lone else [])
        self._is_one_chosen = len({each.name for each in self._chosen}) == 1
        self._is_ours = conventions.walk_filter() if conventions.walk_filter else None
        self._families = specification.families
        self._tests = _tests_of(self._families)

    def families_of(self, path: str, reading: Reading, *, is_named: bool) -> list[Family]:
        """The families that may judge a file. One that a walk met has to be plainly theirs."""
        if self._is_one_chosen and is_named:
            return of_stated_version(self._chosen, reading)
        # A pipe is not in the working folder, whose name could give it a family.
        file = UnknownFile.at("" if DISK.is_piped(path) else path, reading)
        families = of_stated_version(_surest(self._tests, file), reading)
        if is_named:
            return families
        families = self._kept_in_a_walk(families, file)
        # In a folder, `--family` picks that family's documents; it does not rename the others.
        return [each for each in families if not self._chosen or each in self._chosen]

    def knows_the_name(self, path: str) -> bool:
        """Whether a file that cannot be read, such as a pipe or a broken link, is ours by name."""
        file = UnknownFile.at(path, None)
        families = claimants(self._chosen or self._families, file)
        return bool(self._kept_in_a_walk(families, file) if DISK.kind(path) == "link" else families)

    def _kept_in_a_walk(self, families: list[Family], file: UnknownFile) -> list[Family]:
        return [each for each in families if not self._is_ours or self._is_ours(file, each.name)]


def claimants(families: Sequence[Family], file: UnknownFile) -> list[Family]:
    """The families that are surest of a file."""
    return _surest(_tests_of(families), file)


def _tests_of(families: Sequence[Family]) -> list[_Test]:
    tests: list[_Test] = []
    for name in dict.fromkeys(family.name for family in families):
        versions = [family for family in families if family.name == name]
        if recognise := versions[0].specification.conventions.recognisers.get(name):
            tests.append((recognise, versions))
        else:
            tests += [(partial(_by_globs, family), [family]) for family in versions]
    return tests


def _surest(tests: list[_Test], file: UnknownFile) -> list[Family]:
    surest, found = 0, []
    for test, families in tests:
        claim = test(file)
        if claim > surest:
            surest, found = claim, families
        elif claim and claim == surest:
            found = found + families
    return found


def _by_globs(family: Family, file: UnknownFile) -> Confidence:
    return Confidence.LIKELY_NAME if fits(file.path, family.settings.globs) else Confidence.NONE


def of_stated_version(families: list[Family], reading: Reading) -> list[Family]:
    """The families whose version the document names, or all if it names none of theirs."""
    if len(families) == 1:
        return families
    return [family for family in families if _states(family, reading)] or families


def _states(family: Family, reading: Reading) -> bool:
    field, wanted = family.settings.version_field, family.settings.version_value
    if field is None:
        return False
    if isinstance(reading.value, dict):
        stated = reading.value.get(field)
        return type(stated) in (str, int) and str(stated) == wanted
    pattern = rf"""\b{re.escape(field)}["']?[ \t]*:[ \t]*["']?{re.escape(wanted)}(?![\w.])"""
    return re.search(pattern.encode(), UnknownFile.at("", reading).data) is not None
