"""Writes the manifest and the workflow. No other file is written, and none is moved."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.authoring.adopting.documents import Candidate
from computespec.kit.authoring.adopting.guessing import Guess
from computespec.kit.authoring.adopting.versions import table_name
from computespec.kit.authoring.starter import TEMPLATES, filled, tool_source
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import work_tree_of
from computespec.kit.base.files import read_bytes, write_atomically
from computespec.kit.base.text import spell_json
from computespec.kit.engine.bare import bare_family
from computespec.kit.engine.manifest import MANIFEST
from computespec.kit.reading.folders import Walker, has_known_suffix
from computespec.kit.schemas.sources import sources_from

_WORKFLOW = ".github/workflows/schemas.yml"
_WIDTH = 100


class Adopted(NamedTuple):
    written: list[str]
    kept: list[str]
    guesses: list[Guess]


def adopt(
    locations: Sequence[str],
    *,
    dialect: str | None = None,
    resolve: Sequence[str] = (),
    formats: bool = False,
) -> Adopted:
    """List these schemas in a new manifest in the working folder."""
    if os.path.lexists(MANIFEST):
        raise ToolError(f"{MANIFEST}: is there already, and is never replaced; add a table to it")
    sources = sources_from(dialect, resolve)
    families = [bare_family(each, sources, formats=formats, library=True) for each in locations]
    for family in families:
        if not os.path.isfile(family.path):
            raise ToolError(f"{family.path}: is no file, so a manifest cannot name it")
    walked = Walker(lambda path: has_known_suffix(path) or path.endswith(".md")).walk(".")
    names = [each.name for each in walked if each.kind != "folder"]
    names = [name for name in names if not name.startswith(".github/")]
    candidates = [Candidate(name) for name in names if has_known_suffix(name)]
    options = {"dialect": dialect, "resolve": list(resolve), "formats": formats}
    options = {key: value for key, value in options.items() if value}
    guesses: list[Guess] = []
    for family in {each.location: each for each in families}.values():
        name = table_name(family.path, {each.name for each in guesses})
        guess = Guess(name, family, candidates, options)
        guess.find_pages([name for name in names if name.endswith(".md")])
        guess.measure_score()
        guesses.append(guess)
    return _write("\n".join(map(_spelt, guesses)), guesses)


def _write(manifest: str, guesses: list[Guess]) -> Adopted:
    top = work_tree_of(os.path.realpath(".")) or "."
    workflow = os.path.relpath(os.path.join(top, _WORKFLOW))
    kept = [workflow] if os.path.lexists(workflow) else []
    if not kept:
        words = {"source": tool_source(), "folder": os.path.relpath(".", top)}
        template = read_bytes(TEMPLATES / "in-place" / "schemas.yml.in").decode()
        text = filled(template, {key: spell_json(value) for key, value in words.items()})
        write_atomically(Path(workflow), text.encode())
    # Last, so that a run which is stopped can be made again.
    write_atomically(Path(MANIFEST), manifest.encode())
    return Adopted([MANIFEST, *([] if kept else [workflow])], kept, guesses)


def _spelt(guess: Guess) -> str:
    name = spell_json(guess.name) if "." in guess.name else guess.name
    lines = [f"[schemas.{name}]", *(_entry(key, value) for key, value in guess.table.items())]
    return "\n".join(lines) + "\n"


def _entry(key: str, value: Any) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    line = f"{key} = {spell_json(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return line
    return f"{key} = {spell_json(value, indent=2)}"
