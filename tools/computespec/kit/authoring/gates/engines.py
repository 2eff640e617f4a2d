"""Three schema engines give the same structural verdict on every case and example."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.second_engine import second_validator
from computespec.kit.validate.batch import validate


def engines(context: Context) -> Iterator[str | Note]:
    total = 0
    for family in context.families:
        with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
            values = dict(_values(context, family, Path(scratch)))
            refused = _refused_by_check_jsonschema(family, values, Path(scratch))
        second = second_validator(family.schema.root)
        total += len(values)
        for name, value in values.items():
            verdicts = {
                "jsonschema-rs": family.schema.accepts(value),
                "jsonschema": second.is_valid(value),
                "check-jsonschema": name not in refused,
            }
            if len(set(verdicts.values())) > 1:
                said = (f"{who} {'accepts' if ok else 'rejects'}" for who, ok in verdicts.items())
                yield f"{name}: the engines disagree: {', '.join(said)}"
    yield Note(f"jsonschema-rs, jsonschema and check-jsonschema on {counted(total, 'document')}")


def _values(context: Context, family: Family, scratch: Path) -> Iterator[tuple[str, Any]]:
    """Our parsed value of each document that has one, unless JSON cannot spell it."""
    paths = {
        context.shown(case.folder): stage(case, scratch / f"case-{number}").document
        for number, (owner, case) in enumerate(context.cases)
        if owner is family
    }
    found = validate(
        examples_folder(family), family=family.name, specification=family.specification
    )
    paths |= {context.shown(each["file"]): each["file"] for each in found["results"]}
    for name, path in paths.items():
        reading = examine(family.with_rules(()), DISK, path).reading
        if not reading.faults and reading.finite:
            yield name, reading.value


def _refused_by_check_jsonschema(family: Family, values: dict[str, Any], scratch: Path) -> set[str]:
    files = {f"{number}.json": name for number, name in enumerate(values)}
    if not files:
        return set()
    for file, name in files.items():
        (scratch / file).write_text(json.dumps(values[name]), encoding="ascii")
    command = [sys.executable, "-m", "check_jsonschema", "--output-format", "json"]
    command += ["--no-cache", "--schemafile", str(family.bundle_path), *files]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    try:
        output = json.loads(done.stdout)
    except ValueError:
        cause = (done.stderr.strip().splitlines() or ["no output"])[-1]
        raise ToolError(f"check-jsonschema could not use {family.bundle_path}: {cause}") from None
    if unread := output.get("parse_errors"):
        raise ToolError(f"check-jsonschema could not read {files[unread[0]['filename']]}")
    return {files[error["filename"]] for error in output["errors"]}
