"""Command lines of a release, with the exit status that its documentation promises each."""

import json
import shlex
import shutil
from pathlib import Path

from support import REPOSITORY, commit_all, computespec

SAVED = Path(__file__).parent / "saved"
CASE = "listing/parser-010-repeated-key"
# A report lists the uncovered codes of the families that ran, and listing has none.
BLUEPRINT_CASE = "blueprint/parser-010-repeated-key"
GATES = "schema drift examples prose cases conformance ledger engines mutation compat"
# Each runs in a copy of `saved/`, which is no specification repository.
ANYWHERE = {
    "validate-valid": (0, "validate package/.lean-receipts/sealed.json"),
    "validate-invalid": (1, "validate --family listing repeated-key.yaml"),
    "validate-unreadable": (2, "validate absent.yaml"),
    "validate-unknown-family": (2, "validate --family absent repeated-key.yaml"),
    "sites-backed": (0, "sites package"),
    "sites-no-package": (2, "sites absent"),
    "seal-unchanged": (0, "seal package/.lean-receipts/sealed.json --sacct-file completed.txt"),
    "seal-refused": (1, "seal unsealed.json --sacct-file failed.txt"),
    "explain-code": (0, "explain ERR_SLUG_MISMATCH"),
    "explain-requirement": (0, "explain CORE-YAML-006"),
    "explain-unknown": (2, "explain ERR_ABSENT"),
    "conform-passed": (0, f"conform --strict --run {BLUEPRINT_CASE}"),
    "conform-failed": (1, f"conform --command 'true {{document}}' --run {BLUEPRINT_CASE}"),
    "conform-no-case": (2, "conform --run absent"),
    "compat-compatible": (0, "compat narrow.json wide.json"),
    "compat-breaking": (1, "compat wide.json narrow.json"),
    "compat-unreadable": (2, "compat wide.json absent.json"),
    "check-no-repository": (2, "check"),
    "slurm-probe-no-server": (2, "slurm probe --cluster c ./absent"),
}
IN_THIS_REPOSITORY = {
    "coverage": (0, "coverage"),
    "check": (0, f"check {GATES} --family site-profile"),
    "mutate": (0, "mutate --family site-profile"),
}
RUNS = ANYWHERE | IN_THIS_REPOSITORY
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean"}


def working_copy(folder):
    others = shutil.ignore_patterns("almanac", "corpus", "schema")
    shutil.copytree(SAVED, folder, ignore=others, dirs_exist_ok=True)
    commit_all(folder / "package")
    return folder


def run(name, folder):
    """The exit status, and each key of the JSON output with its type."""
    cwd = folder if name in ANYWHERE else REPOSITORY
    done = computespec(*shlex.split(RUNS[name][1]), "--format", "json", cwd=cwd)
    assert done.stdout, done.stderr
    return done.returncode, set(_keys(json.loads(done.stdout), f"{name} $"))


def _keys(value, place):
    kind = "null" if value is None else _TYPES.get(type(value), "number")
    yield f"{place} {kind}"
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{place}[]")
    # A witness is a document, whose keys are not the command's.
    elif isinstance(value, dict) and not place.endswith(".witness"):
        for key, item in value.items():
            yield from _keys(item, f"{place}.{key}")
