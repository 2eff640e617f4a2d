"""Tells a file's family from its name and content, and its major version from what it says."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from computespec.kit.engine.definition import Confidence, UnknownFile
from computespec.kit.engine.specification import Family
from computespec.kit.reading import Reading


def claimants(families: Sequence[Family], file: UnknownFile) -> list[Family]:
    """The families that are surest of a file."""
    claims: dict[str, Confidence] = {}
    for family in families:
        recognise = family.specification.conventions.recognisers.get(family.name)
        if recognise is None:
            if fits(file.path, family.settings.globs):
                claims[family.name] = Confidence.LIKELY_NAME
        elif family.name not in claims:
            claims[family.name] = recognise(file)
    surest = max(claims.values(), default=Confidence.NONE)
    return [family for family in families if surest and claims.get(family.name) == surest]


def of_stated_version(families: list[Family], reading: Reading) -> list[Family]:
    """Those whose version the document names, or all of them if it names none of theirs."""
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


def fits(path: str, globs: Iterable[str]) -> bool:
    """As in an editor, a glob may start in any folder, and only `**` crosses folders."""
    return any(_ends_with(path.split("/"), glob.split("/")) for glob in globs)


def _ends_with(segments: list[str], patterns: list[str]) -> bool:
    if not patterns:
        return True
    *before, last = patterns
    if last == "**":
        return any(_ends_with(segments[:end], before) for end in range(len(segments) + 1))
    return bool(segments) and fnmatchcase(segments[-1], last) and _ends_with(segments[:-1], before)
