"""Holds each family to its newest release."""

import re

from computespec.kit.authoring.releases.revisions import compare_revision
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import git
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification

_TAG = re.compile(r"([a-z][a-z0-9-]*)/(v[1-9][0-9]*)\.([0-9]+)\.([0-9]+)")


def release_problems(
    specification: Specification, families: list[Family] | None = None
) -> tuple[list[str], list[str]]:
    """What breaks a release's promise, and notes on what was and was not compared."""
    root = specification.root
    if not any((folder / ".git").exists() for folder in (root, *root.parents)):
        return [], ["not a git repository, so there is no release tag to compare with"]
    tags = git(root, "tag", "--list").decode(errors="replace").split()
    problems, notes, untagged = [], [], []
    released = _newest_tags(tags)
    chosen = families or specification.families
    names = [family.part for family in chosen]
    if len(chosen) == len(specification.families):
        # A family that was released and then deleted is known only by its tags.
        names += [name for name in released if name not in specification.parts]
    for name in names:
        if (tag := released.get(name)) is None:
            untagged.append(name.label)
            continue
        try:
            report = compare_revision(specification, f"refs/tags/{tag}", only=name)
        except ToolError as error:
            problems.append(f"{tag}: {error}")
            continue
        for change in report["changes"]:
            place = f" ({change['schemaPath']})" if change["schemaPath"] else ""
            problems.append(f"since {tag}: {change['verdict']}: {change['message']}{place}")
        notes.append(f"since {tag}: {report['verdict']}, release needed: {report['release']}")
    if untagged:
        shallow = git(root, "rev-parse", "--is-shallow-repository").startswith(b"true")
        hint = "; the clone is shallow, so try `git fetch --unshallow --tags`" if shallow else ""
        notes.append(f"no release tag, so not compared: {', '.join(untagged)}{hint}")
    return problems, notes


def _newest_tags(tags: list[str]) -> dict[Part, str]:
    """By family and major version. Major version 0 promises nothing."""
    releases = sorted(filter(None, map(_TAG.fullmatch, tags)), key=lambda m: (int(m[3]), int(m[4])))
    return {Part(each[1], each[2]): each[0] for each in releases}
