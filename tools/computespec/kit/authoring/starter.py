"""Starts a specification repository from the templates in `data/starter`.

`common/` is laid down first, then `new/` or, around an existing schema, `adopted/`. A template's
name ends in `.in`, so that no tool takes it for a file of this repository. A layer's `cases.yaml`
is not copied: it becomes case folders.
"""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.authoring.bundler import BUNDLES, SOURCES, bundle_bytes
from computespec.kit.authoring.generated import refresh
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes, write_files
from computespec.kit.base.staging import staged_folder
from computespec.kit.base.text import listed, quote, spell_json
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.writing import write_case
from computespec.kit.engine.manifest import FAMILY_NAME, FAMILY_NAME_IN_WORDS
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import STRICT, read
from computespec.kit.reading.spelling import yaml_bytes
from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.drafts import DIALECT
from computespec.kit.schemas.loading import Sources
from computespec.kit.schemas.recognition import definitions, judges, require_schema
from computespec.kit.schemas.sources import read_document
from computespec.kit.schemas.subschemas import subschemas

TEMPLATES = Path(__file__).parents[1] / "data" / "starter"
_CASES = "cases.yaml"
_CORE, _CORE_PREFIX = "core", "DOC"
_LONGEST_NAME = 64
_CLOSING = ("additionalProperties", "unevaluatedProperties")
# A project that has its own keeps them, and the specification works as well.
_OPTIONAL = ("README.md", ".gitignore", ".gitattributes")


class Started(NamedTuple):
    written: list[str]
    kept: list[str]


def start_specification(
    folder: Path, family: str, schema_path: Path | None = None, sources: Sources | None = None
) -> Started:
    """Build it aside, and copy it in only if it would replace nothing."""
    _check_name(family)
    name = _name_of(folder, family)
    schema = _restated(schema_path, sources or Sources()) if schema_path else None
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        root = Path(scratch)
        try:
            _build(root, name, family, schema)
        except ToolError as error:
            cause = str(error).replace(f"{root}/", "")
            raise ToolError(f"{schema_path or folder}: {cause}") from None
        return _install(dict(_files_in(root)), folder)


def filled(template: str, words: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda found: words[found[1]], template)


def tool_source() -> str:
    """What a workflow can give pip to get this very tool. Empty, unless it came from a git host."""
    with suppress(metadata.PackageNotFoundError, ValueError, KeyError):
        origin = json.loads(metadata.distribution("computespec").read_text("direct_url.json") or "")
        # An address with a user's name may hold a token too.
        if re.fullmatch(r"https://[\w./-]+", origin["url"]):
            return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return ""


def _restated(path: Path, sources: Sources) -> dict[str, Any]:
    """The schema as one file. What is no schema, or only a library, would come out empty."""
    document = read_document(str(path), sources)
    require_schema(Origin(document))
    if not judges(document.value) and any(definitions(Origin(document))):
        raise ToolError(
            f"{document.name}: has only definitions, and a family has one kind of document; give "
            "it a $ref to one of them, or list them all with `computespec init --in-place`"
        )
    schema: dict[str, Any] = json.loads(bundle_bytes(path, sources))
    return schema


def _check_name(family: str) -> None:
    if not FAMILY_NAME.fullmatch(family) or len(family) > _LONGEST_NAME:
        raise ToolError(
            f"{quote(family)} is no family name: use {FAMILY_NAME_IN_WORDS}, "
            f"in at most {_LONGEST_NAME} characters"
        )
    if family == _CORE:
        raise ToolError(f"{quote(family)} names the prose that families share; choose another name")


def _name_of(folder: Path, family: str) -> str:
    """The folder's name, in characters that are safe in a schema id."""
    return "-".join(re.findall("[a-z0-9]+", Path(os.path.abspath(folder)).name.lower())) or family


def _build(root: Path, name: str, family: str, schema: dict[str, Any] | None) -> None:
    words = _words(name, family, schema)
    files: dict[str, bytes] = {}
    case_tables = []
    for layer in ("common", "new" if schema is None else "adopted"):
        for path, template in _files_in(TEMPLATES / layer):
            text = filled(template.decode(), words)
            if schema is not None:
                text = _without_idle_rules(text, schema)
            path = path.removesuffix(".in").replace("FAMILY", family)
            if path == _CASES:
                case_tables.append(read(text.encode(), STRICT).value)
            else:
                files[path] = text.encode()
    if schema is not None:
        source = json_bytes({"$schema": DIALECT, "$id": words["schema_id"]} | schema)
        files[f"{SOURCES}/{family}/v1/{family}.schema.json"] = source
        files |= _examples_of(schema, family)
    write_files(root, files.items())
    refresh(Specification(root))
    for table in case_tables:
        _write_cases(Specification(root).family(family), table)
    refresh(Specification(root))


def _words(name: str, family: str, schema: dict[str, Any] | None) -> dict[str, str]:
    """What each `{{placeholder}}` stands for."""
    own_id = schema.get("$id") if schema else None
    if schema is None:
        settings = 'version-field = "version"'
    else:
        settings = "# With a second major version, name the field that tells them apart.\n"
        settings += '# version-field = "version"'
    if own_id:
        spelt = json_bytes(own_id).decode().rstrip()
        settings += f"\n\n[families.{family}.v1]\nschema-id = {spelt}"
    return {
        "name": name,
        "family": family,
        "title": family.replace("-", " ").capitalize(),
        "prefix": _prefix(family),
        "schema_id": own_id or f"urn:{name}:{family}:v1",
        "more_settings": settings,
        "source": spell_json(tool_source()),
    }


def _prefix(family: str) -> str:
    """The start of its requirement ids: two to six capitals, and not the core's."""
    words = re.findall("[A-Z]+", family.upper())
    prefix = (words[0] if len(words) == 1 else "".join(word[0] for word in words))[:6]
    return f"{prefix}X" if len(prefix) < 2 or prefix == _CORE_PREFIX else prefix


def _without_idle_rules(text: str, schema: dict[str, Any]) -> str:
    """Leave out each core rule that this schema gives no way to break: no case could cover it."""
    nodes = [node for _, node in subschemas(schema)]
    idle = []
    if not any(node.get("required") or node.get("dependentRequired") for node in nodes):
        idle.append(("DOC-SHAPE-002", "ERR_FIELD_ABSENT"))
    if not any(node.get(keyword) is False for node in nodes for keyword in _CLOSING):
        idle.append(("DOC-SHAPE-003", "ERR_FIELD_UNLISTED"))
    for requirement, code in idle:
        text = re.sub(rf"(?s)\*\*{requirement}\.\*\*.*?\n\n", "", text)
        text = re.sub(rf".*({requirement}|{code}).*\n", "", text)
    return text


def _examples_of(schema: dict[str, Any], family: str) -> dict[str, bytes]:
    """Those of its own `examples` that it accepts. The shortest is the minimal one."""
    valid = filter(compile_schema(schema).is_valid, schema.get("examples", ()))
    files = {}
    for number, data in enumerate(sorted(map(yaml_bytes, valid), key=len)):
        stem = f"example-{number}" if number else "minimal"
        files[f"examples/{family}/{stem}.yaml"] = data
    return files


def _write_cases(family: Family, table: dict[str, Any]) -> None:
    for phase, cases in table.items():
        for name, case in cases.items():
            declared = case.get("diagnostics", [])
            metadata = {
                "expected": "fail" if declared else "pass",
                "clause": family.requirement(case["requirements"][0])["clause"],
                "requirements": case["requirements"],
                "summary": case["summary"],
            }
            files = {"case.yaml": case["document"].encode()}
            write_case(family, phase, name, metadata, declared, files)


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for entry in DISK.walk(str(folder)):
        if entry.kind == "file":
            yield entry.name, read_bytes(Path(entry.path))


def _install(files: dict[str, bytes], folder: Path) -> Started:
    kept = [name for name in _OPTIONAL if os.path.lexists(folder / name)]
    written = [name for name in files if name not in kept]
    taken = [name for name in written if os.path.lexists(folder / name)]
    # `bundle` takes all that is in these for its own, and deletes bundles that have no source.
    for owned in (BUNDLES, SOURCES):
        if any(path.is_file() for path in (folder / owned).rglob("*")):
            taken.append(owned)
    if taken:
        raise ToolError(
            f"{folder}: already holds {listed(taken[:3], 'and')}, and nothing is ever replaced; "
            "choose another folder"
        )
    for parent in sorted({parent for name in written for parent in (folder / name).parents}):
        if os.path.lexists(parent) and not parent.is_dir():
            raise ToolError(f"{parent}: is not a folder")
    with staged_folder(folder) as staged:
        write_files(staged, ((name, files[name]) for name in written))
    return Started(written, kept)
