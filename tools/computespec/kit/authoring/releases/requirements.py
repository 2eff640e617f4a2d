"""The requirements whose wording has changed. No proof reaches a sentence, so each needs review."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.prose import Prose
from computespec.kit.compat.results import Change
from computespec.kit.engine.index import Index, Requirement


def changed_requirements(old: Index, new: Prose, root: Path) -> Iterator[Change]:
    before = {each["id"]: each for each in old["requirements"]}
    for now in new.index["requirements"]:
        name = now["id"]
        then = before.get(name, now)
        was, becomes = (" ".join(each["sentence"].split()) for each in (then, now))
        if _kind(then) != _kind(now):
            was, becomes = f"{was} ({_kind(then)})", f"{becomes} ({_kind(now)})"
        if was == becomes:
            continue
        # Of both wordings, so that an entry covers no edit but the one that was reviewed.
        digest = hashlib.sha256(f"{was}\n{becomes}".encode()).hexdigest()[:10]
        yield Change(
            verdict="unknown",
            kind="requirement",
            schemaPath=None,
            instancePath=None,
            message=f"the requirement {name} has changed",
            witness=None,
            file=os.path.relpath(root / new.path),
            line=new.lines[name],
            ids=[f"{name} reworded {digest}"],
            old=was,
            new=becomes,
        )


def _kind(requirement: Requirement) -> str:
    """Spell a requirement's kind, phase, codes and pointers, which bind as its sentence does."""
    words: list[str] = [requirement["kind"]]
    if requirement["kind"] == "rule":
        words.append(str(requirement["phase"]))
    for report in requirement["reports"]:
        place = "" if report["pointer"] is None else f" at {report['pointer'] or 'the root'}"
        words.append(report["code"] + place)
    return ", ".join(words)
