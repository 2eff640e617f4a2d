"""A first validator, as most people would write it. known-failures.yaml lists what it gets wrong.

usage: python adapter.py BUNDLES, where BUNDLES is a copy of schemas/dist.
"""

import json
import sys
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

FAMILIES = "blueprint", "component", "coverage", "listing", "receipt", "site-profile", "slurm-read"
CODE_OF_KEYWORD = {
    "required": "ERR_MISSING_FIELD",
    "dependentRequired": "ERR_MISSING_FIELD",
    "additionalProperties": "ERR_UNKNOWN_FIELD",
    "type": "ERR_INVALID_TYPE",
}
CODE_OF_PATH = {
    "/kind": "ERR_WRONG_KIND",
    "/specVersion": "ERR_UNSUPPORTED_SPEC_VERSION",
    "/schema": "ERR_UNSUPPORTED_SPEC_VERSION",
}


def validate(family, document):
    is_json = family == "receipt"
    try:
        text = document.read_bytes().decode("utf-8-sig")
        value = json.loads(text) if is_json else yaml.safe_load(text)
    except Exception as error:
        code = "ERR_INVALID_JSON" if is_json else "ERR_INVALID_YAML"
        return [{"code": code, "path": "", "phase": "parser", "message": str(error)}]
    schema = json.loads(Path(sys.argv[1], family, "v1", f"{family}.schema.json").read_bytes())
    return [diagnostic(error) for error in Draft202012Validator(schema).iter_errors(value)]


def diagnostic(error):
    keys = (str(key).replace("~", "~0").replace("/", "~1") for key in error.absolute_path)
    path = "".join(f"/{key}" for key in keys)
    code = CODE_OF_PATH.get(path) or CODE_OF_KEYWORD.get(error.validator, "ERR_INVALID_VALUE")
    return {"code": code, "path": path, "phase": "structural", "message": error.message}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {
            "protocol": 1,
            "name": "python-naive",
            "version": "1.0.0",
            "families": FAMILIES,
            "profile": "structural",
        }
    else:
        diagnostics = validate(request["family"], Path(request["document"]))
        reply = {"id": request["id"], "diagnostics": diagnostics}
    print(json.dumps(reply), flush=True)
