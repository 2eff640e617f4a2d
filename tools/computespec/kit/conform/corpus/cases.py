"""Reads a corpus: `<family>/<version>/cases.json` and the case folders that it lists."""

import os
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, read_json
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.base.trees import DISK, LARGEST_FILE
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.engine.results import PHASES, Phase, severity_of
from computespec.kit.schemas.loading import published_schema

SUBJECTS = ("case.yaml", "case.json")
# Where a corpus keeps its indexes, seen from its top, from a repository or from one family.
_LAYOUTS = (
    "*/v*/cases.json",
    "conformance/*/v*/cases.json",
    "v*/cases.json",
    "cases.json",
    "specifications/*/v*/conformance/cases.json",
    "*/v*/conformance/cases.json",
    "v*/conformance/cases.json",
    "conformance/cases.json",
)
# A foreign corpus may have another word for the last phase.
_PHASE_NAMES: dict[str, Phase] = {**{phase: phase for phase in PHASES}, "admission": "capability"}
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object", int: "an integer"}
# The one way in which an index may lead outside its folder: to a parser case of its core.
_IN_A_CORE = re.compile(r"\.\./\.\./[a-z][a-z0-9-]*/v[0-9]+/parser/[0-9][\w-]*")


class Pair(NamedTuple):
    """A diagnostic's code and pointer."""

    code: str
    path: str


class Padding(NamedTuple):
    """How a stored file is lengthened to the size that its case is about."""

    filler: bytes
    size: int

    def after(self, data: bytes) -> bytes:
        lacking = max(0, self.size - len(data))
        return data + (self.filler * (lacking // len(self.filler) + 1))[:lacking]


@dataclass(frozen=True)
class Case:
    family: str
    version: str
    id: str
    phase: Phase
    folder: Path
    # Whether the document is valid.
    passes: bool
    # Whether it is valid only as far as can be told: some semantic rule lacks its context.
    incomplete: bool
    # The ids of exactly those rules, if the case pins them.
    deferred: frozenset[str] | None
    # Whether the case says nothing of the phases after its own.
    stops_at_phase: bool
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
    # The document of a bare schema's test, which has no folder of its own and declares a verdict.
    data: bytes | None = None
    # Why such a test fails, whatever a validator says of it.
    defect: str = ""
    # In a parser case that the families of a core share, the family that it is written as.
    written_as: Part | None = None
    # By the path of the stored file.
    padding: dict[Path, Padding] = field(default_factory=dict)

    def read(self) -> bytes:
        return self._padded(self.subject) if self.data is None else self.data

    def _padded(self, path: Path) -> bytes:
        data = read_bytes(path)
        return self.padding[path].after(data) if path in self.padding else data

    def files(self) -> dict[str, bytes]:
        """What a validator is given, less the symlinks: the document, or all of `tree/`."""
        if self.document is None:
            return {self.subject.name: self.read()}
        tree = self.folder / "tree"
        # Nothing is read through a link, which in a foreign corpus may lead anywhere.
        entries = DISK.walk(str(tree)) if DISK.kind(str(tree)) == "folder" else ()
        return {
            each.name: self._padded(tree / each.name) for each in entries if each.kind == "file"
        }

    @property
    def borrowed(self) -> bool:
        """Whether it is a shared case whose document is written as another family or version."""
        return self.written_as not in (None, self.part)

    @property
    def part(self) -> Part:
        return Part(self.family, self.version)

    @property
    def name(self) -> str:
        """The family's label and the id, which together are unique in a corpus."""
        return f"{self.part.label}/{self.id}"

    @property
    def full_name(self) -> str:
        """The name with its major version spelt out, even if that is v1."""
        return f"{self.part.key}/{self.id}"


def load_corpus(folder: Path, *, borrowed: bool = False) -> list[Case]:
    """Every indexed case. `folder` is a corpus, a repository holding one, or one family of it.

    A core's parser case is given for the family that it is written as. With `borrowed`, it is also
    given for each other family that lists it.
    """
    cases = _load_indexes(indexes_in(folder))
    return [case for case in cases if borrowed or not case.borrowed]


def indexes_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ToolError(f"{folder}: no such folder")
    for pattern in _LAYOUTS:
        if indexes := sorted(folder.glob(pattern)):
            return indexes
    raise ToolError(f"{folder}: holds no corpus (looked for <family>/v1/cases.json)")


def parts_named(name: str, parts: Sequence[Part], lack: str) -> list[Part]:
    """The parts that `widget` or `widget/v2` selects. If none, the error starts with `lack`."""
    if named := [part for part in parts if name in (part.name, part.key)]:
        return named
    bare = Part.parse(name).name
    if versions := [part.key for part in parts if part.name == bare]:
        hint = f"; choose from {listed(versions)}"
    else:
        present = dict.fromkeys(part.name for part in parts)
        hint = suggestion(bare, present) or f"; choose from {listed(present)}"
    raise ToolError(f"{lack} {quote(name)}{hint}")


def load_case(folder: Path, family: str, version: str, *, stops_at_phase: bool = False) -> Case:
    source = folder / "metadata.json"
    metadata = _Fields(read_json(source), source)
    symlinks = metadata.get("symlinks", dict, {})
    if not all(isinstance(target, str) and target for target in symlinks.values()):
        raise ToolError(f'{source}: each target in "symlinks" must be a non-empty string')
    document = root = None
    # One listing is quicker than asking for each name in turn.
    present = os.listdir(folder)
    if "tree" in present and (folder / "tree").is_dir():
        document = metadata.inside("document", metadata.get("document", str))
        root = metadata.inside("root", metadata.get("root", str, posixpath.dirname(document)))
        for link in symlinks:
            metadata.inside("symlinks", link)
    subjects = [folder / name for name in SUBJECTS if name in present]
    subjects += [folder / "tree" / document] if document else []
    if len(subjects) != 1:
        raise ToolError(f"{folder}: a case holds exactly one of {listed([*SUBJECTS, 'tree/'])}")
    expected = metadata.choice("expected", ("pass", "fail", "incomplete"))
    phase = metadata.phase()
    is_shared = phase == "parser" and metadata.has("profiles")
    deferred = frozenset(metadata.ids("deferred")) if metadata.has("deferred") else None
    if stops_at_phase and (expected, phase) == ("pass", "semantic"):
        deferred = frozenset()
    diagnostics: frozenset[Pair] = frozenset()
    if expected == "fail" or "diagnostics.json" in present:
        diagnostics = _load_diagnostics(folder / "diagnostics.json", required=expected == "fail")
    case = Case(
        family=family,
        version=version,
        id=metadata.get("id", str),
        phase=phase,
        folder=folder,
        passes=expected != "fail",
        incomplete=expected == "incomplete",
        deferred=deferred,
        stops_at_phase=stops_at_phase,
        summary=metadata.get("summary", str, ""),
        clause=metadata.get("clause", str, "") or None,
        requirements=metadata.ids("requirements"),
        diagnostics=diagnostics,
        effective=metadata.get("effective", dict, {}),
        subject=subjects[0],
        document=document,
        root=root,
        symlinks=symlinks,
        written_as=part_meant(metadata.get("family", str), folder) if is_shared else None,
        padding=_load_padding(metadata, folder),
    )
    if not case.borrowed:
        return replace(case, id=metadata.get("formerId", str)) if metadata.has("formerId") else case
    # It is no valid document of this family, so all that it can show is what the parser does.
    return replace(case, stops_at_phase=True, incomplete=False, deferred=None, effective={})


def part_meant(name: str, folder: Path) -> Part:
    """The `family` of a core's case. A bare name has the core's version."""
    return Part.parse(name) if "/" in name else Part(name, folder.parent.parent.name)


def _load_padding(metadata: "_Fields", folder: Path) -> dict[Path, Padding]:
    padding = {}
    for name, given in metadata.get("padding", dict, {}).items():
        path = folder / metadata.inside("padding", name)
        rule = _Fields(given, folder / "metadata.json")
        filler, size = rule.get("with", str).encode(errors="replace"), rule.get("size", int)
        if not path.is_file() or path.resolve() != folder.resolve() / name:
            raise ToolError(f'{folder}: its "padding" names {quote(name)}, which is no file of it')
        if not filler or not 0 < size <= LARGEST_FILE:
            raise ToolError(
                f'{folder}: its "padding" needs some text "with" which to pad, '
                f'and a "size" of at most {LARGEST_FILE:,}'
            )
        padding[path] = Padding(filler, size)
    return padding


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
    entries = [_Fields(item, source) for item in index.get("cases", list)]
    folders = [_folder_of(entry, source) for entry in entries]
    stops_at_phase = version != FIRST_VERSION and _is_foreign(folders)
    cases: dict[str, Case] = {}
    for entry, folder in zip(entries, folders, strict=True):
        case = load_case(folder, family, version, stops_at_phase=stops_at_phase)
        if (case.id, case.phase) != (entry.get("id", str), entry.phase()):
            raise ToolError(f"{folder}: its id or phase differs from its entry in {source}")
        if cases.setdefault(case.id, case) is not case:
            raise ToolError(f"{source}: lists {quote(case.id)} twice")
    return list(cases.values())


def _folder_of(entry: "_Fields", source: Path) -> Path:
    path = entry.get("path", str)
    if _IN_A_CORE.fullmatch(path):
        folder = Path(os.path.normpath(source.parent / path))
        hint = "; a family's cases need those of its core, as `computespec export` writes them"
    else:
        folder, hint = source.parent / entry.inside("path", path), ""
    if not folder.is_dir():
        raise ToolError(f"{source}: is stale: it lists {path}, which is not there{hint}")
    return folder


def _is_foreign(folders: list[Path]) -> bool:
    """Whether an index is in another project's format: none of its cases fits our schema."""
    fits = published_schema("conformance", "metadata").is_valid
    return not any(fits(read_json(folder / "metadata.json")) for folder in folders)


def _load_diagnostics(source: Path, *, required: bool) -> frozenset[Pair]:
    declared = read_json(source)
    if not isinstance(declared, list) or (required and not declared):
        raise ToolError(f"{source}: must be a non-empty list of diagnostics")
    entries = (_Fields(item, source) for item in declared)
    pairs = set()
    for entry in entries:
        pair = Pair(entry.get("code", str), entry.get("path", str))
        # An error's code at this severity previews a later phase, which no validator owes.
        if entry.get("severity", str, "") != "WARNING" or severity_of(pair.code) == "warning":
            pairs.add(pair)
    return frozenset(pairs)


class _Fields:
    """Checked access to a JSON object of a corpus, which may be somebody else's."""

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

    def has(self, key: str) -> bool:
        return key in self._value

    def ids(self, key: str) -> tuple[str, ...]:
        names = self.get(key, list, [])
        if not all(isinstance(name, str) for name in names):
            raise ToolError(f"{self._source}: {quote(key)} must be a list of ids")
        return tuple(names)

    def phase(self) -> Phase:
        return _PHASE_NAMES[self.choice("phase", tuple(_PHASE_NAMES))]

    def choice(self, key: str, choices: tuple[str, ...]) -> Any:
        if self._value.get(key) not in choices:
            raise ToolError(f"{self._source}: {quote(key)} must be {listed(map(quote, choices))}")
        return self._value[key]

    def inside(self, key: str, path: str) -> str:
        if path.startswith("/") or ".." in path.split("/") or "\0" in path:
            raise ToolError(f"{self._source}: {quote(key)} leads outside its folder: {quote(path)}")
        return path
