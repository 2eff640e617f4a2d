"""The sites that a package can name: the built-in ones, then its own."""

import posixpath
from functools import lru_cache
from typing import Any, NamedTuple

from computespec.compute.families.layout import SITES_FOLDER
from computespec.compute.families.site_profile import BUILT_IN, SUFFIX, built_in_names
from computespec.rules import DISK, OPEN, Diagnostic, Examiner, Root, ToolError, read_file

_FAMILY = "site-profile/v1"
JOB_PREFIXES = {"slurm": "slurm-", "github-actions": "gha-"}


class Site(NamedTuple):
    name: str
    scheduler: str
    mention: str
    mention_pattern: str
    # None where it would take an online check to earn it.
    sentence: str | None
    # The digests under `x-container-image-sha256`.
    images: frozenset[str]


class Refusal(NamedTuple):
    """An entry of `lean-pkg-sites` that is not a valid profile."""

    # Relative to the package.
    file: str
    reason: str
    # Empty when it is not even a `.yaml` file.
    diagnostics: list[Diagnostic]


class Profiles(NamedTuple):
    # In the order of their sentences.
    sites: dict[str, Site]
    refusals: list[Refusal]


@lru_cache(maxsize=4)
def built_in_sites(examine: Examiner) -> dict[str, Site]:
    sites = {}
    for name in built_in_names():
        path = posixpath.join(BUILT_IN, name + SUFFIX)
        result, reading = examine(_FAMILY, DISK, path, BUILT_IN)
        if not result["valid"]:
            raise ToolError(f"{path}: {_reason(result['diagnostics'])}")
        sites[name] = _site(reading.value)
    return sites


def load_profiles(root: Root, examine: Examiner) -> Profiles:
    own, refusals = {}, []
    folder = root.locate(SITES_FOLDER)
    if folder.status == "folder":
        for name, _ in root.tree.entries(folder.path):
            file = f"{SITES_FOLDER}/{name}"
            location = root.locate(file)
            if not name.endswith(SUFFIX) or location.status != "file":
                reason = (
                    f"{SITES_FOLDER} may hold only site profiles, each a file called <name>{SUFFIX}"
                )
                refusals.append(Refusal(file, reason, []))
                continue
            # A link gives the profile its name, and the link's end gives its content.
            reading = read_file(root.tree, location.path, OPEN)
            path = posixpath.join(root.path, file)
            result = examine(_FAMILY, root.tree, path, root, reading=reading).result
            if result["valid"]:
                own[reading.value["name"]] = _site(reading.value)
            else:
                diagnostics = result["diagnostics"]
                refusals.append(Refusal(file, _reason(diagnostics), diagnostics))
    elif folder.status != "missing":
        refusals.append(Refusal(SITES_FOLDER, "it must be a folder inside the package", []))
    return Profiles(built_in_sites(examine) | dict(sorted(own.items())), refusals)


def _reason(diagnostics: list[Diagnostic]) -> str:
    first = diagnostics[0]
    key = f", at {first['path']}" if first["path"] else ""
    return f"not a valid site profile (line {first['line']}{key}): {first['message']}"


def _site(profile: dict[str, Any]) -> Site:
    return Site(
        name=profile["name"],
        scheduler=profile["scheduler"],
        mention=profile["mention"],
        mention_pattern=profile["mention_pattern"],
        sentence=profile["acknowledgement"] if profile["scheduler"] == "slurm" else None,
        images=_digests(profile.get("x-container-image-sha256", [])),
    )


def _digests(pinned: Any) -> frozenset[str]:
    """The pinned digests in bare hex. A value that is no digest becomes one that never matches."""
    items = pinned if isinstance(pinned, list) else [] if pinned is None else [pinned]
    texts = (item.lower() if isinstance(item, str) else _digits(item) for item in items)
    return frozenset(text.removeprefix("sha256:") for text in texts)


def _digits(item: Any) -> str:
    # YAML reads an unquoted digest as a number if it has no letter.
    is_integer = type(item) in (int, float) and 0 <= item < 10**64 and item == int(item)
    return f"{int(item):064}" if is_integer else "-"
