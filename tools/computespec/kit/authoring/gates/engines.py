"""The schema engines give the same structural verdict on every case and example."""

import importlib.util
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import counted, spell_json
from computespec.kit.engine.specification import Family
from computespec.kit.reading import read
from computespec.kit.schemas.second_engine import second_validator


def engines(context: Context) -> Iterator[str | Note]:
    total = 0
    has_third = importlib.util.find_spec("check_jsonschema") is not None
    for family in context.families:
        values = dict(_values(context, family))
        if not values:
            yield f"{family.part.label}: has no case or example that parses, to put to the engines"
            continue
        refused = set()
        if has_third:
            with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
                refused = _refused_by_check_jsonschema(family, values, Path(scratch))
        second = second_validator(family.schema.root)
        total += len(values)
        for name, value in values.items():
            verdicts = {
                "jsonschema-rs": family.schema.accepts(value),
                "jsonschema": second.is_valid(value),
            }
            if has_third:
                verdicts["check-jsonschema"] = name not in refused
            if len(set(verdicts.values())) > 1:
                said = (f"{who} {'accepts' if ok else 'rejects'}" for who, ok in verdicts.items())
                yield f"{name}: the engines disagree: {', '.join(said)}"
    documents = counted(total, "document")
    if has_third:
        yield Note(f"jsonschema-rs, jsonschema and check-jsonschema on {documents}")
    else:
        yield Note(f"jsonschema-rs and jsonschema on {documents}")
        yield Note("lacks the third engine, check-jsonschema; the extra [engines] installs it")


def _values(context: Context, family: Family) -> Iterator[tuple[str, Any]]:
    """Our parsed value of each document that has one, unless JSON cannot spell it."""
    paths = {case.folder: case.subject for owner, case in context.cases if owner is family}
    for result in context.examples["results"]:
        if (result["family"], result["specVersion"]) == family.part:
            paths[Path(result["file"])] = Path(result["file"])
    for name, path in paths.items():
        # A tree case's document may be a symlink that exists only once the case is laid out.
        if path.is_file():
            reading = read(read_bytes(path), family.profile)
            if not reading.faults and reading.finite:
                yield context.shown(name), reading.value


def _refused_by_check_jsonschema(family: Family, values: dict[str, Any], scratch: Path) -> set[str]:
    files = {f"{number}.json": name for number, name in enumerate(values)}
    for file, name in files.items():
        (scratch / file).write_text(spell_json(values[name], ascii_only=True), encoding="ascii")
    command = [sys.executable, "-m", "check_jsonschema", "--output-format", "json"]
    command += [
        "--disable-formats",
        "*",
        "--no-cache",
        "--schemafile",
        str(family.bundle_path),
        *files,
    ]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    try:
        output = json.loads(done.stdout)
    except ValueError:
        cause = (done.stderr.strip().splitlines() or ["no output"])[-1]
        raise ToolError(f"check-jsonschema could not use {family.bundle_path}: {cause}") from None
    if unread := output.get("parse_errors"):
        raise ToolError(f"check-jsonschema could not read {files[unread[0]['filename']]}")
    return {files[error["filename"]] for error in output["errors"]}
