"""Reads a corpus: `<family>/<version>/cases.json` and the case folders that it lists."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.text import listed, quote
from computespec.kit.engine.parts import Part
from computespec.kit.engine.results import PHASES, Phase

SUBJECTS = ("case.yaml", "case.json")
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}


class Pair(NamedTuple):
    """What is normative in a diagnostic, besides its phase."""

    code: str
    path: str


@dataclass(frozen=True)
class Case:
    family: str
    version: str
    id: str
    phase: Phase
    folder: Path
    # Whether the document is valid.
    passes: bool
    summary: str
    clause: str | None
    requirements: tuple[str, ...]
    # Errors and warnings.
    diagnostics: frozenset[Pair]
    effective: dict[str, Any]
    # The file to judge, as committed: `case.yaml`, `case.json` or a file beneath `tree/`.
    subject: Path
    # Tree cases only; both are relative to `tree/`.
    document: str | None
    root: str | None
    symlinks: dict[str, str]

    @property
    def part(self) -> Part:
        return Part(self.family, self.version)

    @property
    def name(self) -> str:
        """Unique across families and major versions, unlike the id."""
        return f"{self.part.label}/{self.id}"

    @property
    def full_name(self) -> str:
        """With the version, even if that is v1."""
        return f"{self.part.key}/{self.id}"


def load_corpus(folder: Path) -> list[Case]:
    """Every indexed case. `folder` is a corpus, a repository holding one, or one family of it."""
    if not folder.is_dir():
        raise ToolError(f"{folder}: no such folder")
    for pattern in (
        "*/v*/cases.json",
        "conformance/*/v*/cases.json",
        "v*/cases.json",
        "cases.json",
    ):
        if indexes := sorted(folder.glob(pattern)):
            return _load_indexes(indexes)
    raise ToolError(f"{folder}: holds no corpus (looked for <family>/v1/cases.json)")


def load_case(folder: Path, family: str, version: str) -> Case:
    source = folder / "metadata.json"
    metadata = _Fields(read_json(source), source)
    symlinks = metadata.get("symlinks", dict, {})
    if not all(isinstance(target, str) and target for target in symlinks.values()):
        raise ToolError(f'{source}: each target in "symlinks" must be a non-empty string')
    requirements = metadata.get("requirements", list, [])
    if not all(isinstance(name, str) for name in requirements):
        raise ToolError(f'{source}: "requirements" must be a list of ids')
    document = root = None
    if (folder / "tree").is_dir():
        document = metadata.inside("document", metadata.get("document", str))
        root = metadata.inside("root", metadata.get("root", str, posixpath.dirname(document)))
        for link in symlinks:
            metadata.inside("symlinks", link)
    subjects = [folder / name for name in SUBJECTS if (folder / name).is_file()]
    subjects += [folder / "tree" / document] if document else []
    if len(subjects) != 1:
        raise ToolError(f"{folder}: a case holds exactly one of {listed([*SUBJECTS, 'tree/'])}")
    passes = metadata.choice("expected", ("pass", "fail")) == "pass"
    return Case(
        family=family,
        version=version,
        id=metadata.get("id", str),
        phase=metadata.choice("phase", PHASES),
        folder=folder,
        passes=passes,
        summary=metadata.get("summary", str, ""),
        clause=metadata.get("clause", str, "") or None,
        requirements=tuple(requirements),
        diagnostics=_load_diagnostics(folder / "diagnostics.json", required=not passes),
        effective=metadata.get("effective", dict, {}),
        subject=subjects[0],
        document=document,
        root=root,
        symlinks=symlinks,
    )


def _load_indexes(sources: list[Path]) -> list[Case]:
    cases: list[Case] = []
    homes: dict[str, Path] = {}
    for source in sources:
        for case in _load_index(source):
            # As when a version's folder is copied, index and all, to start the next.
            if homes.setdefault(case.name, source) != source:
                raise ToolError(
                    f"{source}: lists {case.name}, as {homes[case.name]} does; "
                    'is its "specVersion" right? `computespec bundle` writes it'
                )
            cases.append(case)
    return cases


def _load_index(source: Path) -> list[Case]:
    index = _Fields(read_json(source), source)
    family, version = index.get("family", str), index.get("specVersion", str)
    cases: dict[str, Case] = {}
    for item in index.get("cases", list):
        entry = _Fields(item, source)
        folder = source.parent / entry.inside("path", entry.get("path", str))
        if not folder.is_dir():
            raise ToolError(f"{source}: is stale: it lists {item['path']}, which is not there")
        case = load_case(folder, family, version)
        if (case.id, case.phase) != (entry.get("id", str), entry.get("phase", str)):
            raise ToolError(f"{folder}: its id or phase differs from its entry in {source}")
        if cases.setdefault(case.id, case) is not case:
            raise ToolError(f"{source}: lists {quote(case.id)} twice")
    return list(cases.values())


def _load_diagnostics(source: Path, *, required: bool) -> frozenset[Pair]:
    if not required and not source.exists():
        return frozenset()
    declared = read_json(source)
    if not isinstance(declared, list) or (required and not declared):
        raise ToolError(f"{source}: must be a non-empty list of diagnostics")
    entries = (_Fields(item, source) for item in declared)
    return frozenset(Pair(entry.get("code", str), entry.get("path", str)) for entry in entries)


class _Fields:
    """A JSON object of a corpus that may be somebody else's, so nothing is taken on trust."""

    def __init__(self, value: Any, source: Path) -> None:
        if not isinstance(value, dict):
            raise ToolError(f"{source}: found {quote(value)} where an object belongs")
        self._value = value
        self._source = source

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        found = self._value.get(key, default)
        if not isinstance(found, kind):
            raise ToolError(f"{self._source}: {quote(key)} must be {_KINDS[kind]}")
        return found

    def choice(self, key: str, choices: tuple[str, ...]) -> Any:
        if self._value.get(key) not in choices:
            raise ToolError(f"{self._source}: {quote(key)} must be {listed(map(quote, choices))}")
        return self._value[key]

    def inside(self, key: str, path: str) -> str:
        if path.startswith("/") or ".." in path.split("/") or "\0" in path:
            raise ToolError(f"{self._source}: {quote(key)} leads outside its folder: {quote(path)}")
        return path
