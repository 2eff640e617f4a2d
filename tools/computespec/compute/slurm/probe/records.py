"""Turns a call into a document of the family, and judges it as any other."""

from typing import Any

from computespec.compute.families.slurm_read import TAG
from computespec.kit.base.files import json_bytes
from computespec.kit.base.trees import Memory
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.specification import Family

MAIN_TOOL = "slurm_read"
Record = dict[str, Any]


def request(tool: str, arguments: dict[str, Any]) -> Record:
    named = {} if tool == MAIN_TOOL else {"tool": tool}
    return {"schema": TAG, **named, "arguments": arguments}


def errors_of(family: Family, record: Record) -> list[Diagnostic]:
    result = examine(family, Memory({"/record.json": json_bytes(record)}), "/record.json").result
    return [each for each in result["diagnostics"] if each["severity"] == "error"]


def is_jobid(family: Family, value: Any) -> bool:
    arguments = {"cluster": "any", "action": "job", "jobid": value}
    return not errors_of(family, request(MAIN_TOOL, arguments))


def as_refusal(family: Family, content: Any) -> dict[str, Any] | None:
    """The refusal in an error's structured content, or None if that has another shape."""
    if not isinstance(content, dict) or not {"error", "status"} <= content.keys():
        return None
    fields = family.schema.root["$defs"]["refusal"]["properties"]
    return {key: value for key, value in content.items() if key in fields}
