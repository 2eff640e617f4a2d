"""Judges a call's arguments. Their rules have one home, the family's schema."""

import json
from typing import Any

from computespec.compute.families.slurm_read import TAG
from computespec.compute.slurm.server.refusals import BadRequest
from computespec.kit.base.files import read_json
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Family

MOST_FAULTS_NAMED = 5
_PATH = "/request.json"


def input_schema() -> dict[str, Any]:
    schema: dict[str, Any] = read_json(_family().bundle_path.with_name("arguments.schema.json"))
    return schema


def check(arguments: dict[str, Any]) -> None:
    """Raises `BadRequest` unless this server can act on them."""
    request = json.dumps({"schema": TAG, "arguments": arguments}).encode()
    result = examine(_family(), Memory({_PATH: request}), _PATH).result
    if not result["valid"]:
        faults = [
            f"{each['path'].removeprefix('/') or 'arguments'}: {each['message']}"
            for each in result["diagnostics"][:MOST_FAULTS_NAMED]
        ]
        raise BadRequest("; ".join(faults))
    if "incarnation" in arguments:
        raise BadRequest('"incarnation" is for a centrally read cluster, and this one is not')


def _family() -> Family:
    return installed().family("slurm-read", "v1")
