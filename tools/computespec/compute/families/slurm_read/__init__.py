"""The `slurm-read` family: one recorded call of a read-only Slurm tool."""

import re

from computespec.engine.definition import Claim, Definition, Sighting
from computespec.families.slurm_read import clusters, logs, queue
from computespec.reading import OPEN

TAG = "slurm-read/1"
_SUFFIXES = (".slurm-read.json", ".slurm-read.yaml", ".slurm-read.yml")
_TAG_IN_TEXT = rb"""\bschema["']?\s{0,40}:\s{0,40}["']?slurm-read\\?/"""


def recognise(sighting: Sighting) -> Claim:
    value = sighting.value
    if isinstance(value, dict):
        if str(value.get("schema")).startswith("slurm-read/"):
            return Claim.CONTENT
    elif b"slurm-read" in sighting.data and re.search(_TAG_IN_TEXT, sighting.data):
        return Claim.CONTENT
    if sighting.name.endswith(_SUFFIXES):
        return Claim.LIKELY_NAME
    arguments = value.get("arguments") if isinstance(value, dict) else None
    resembles = isinstance(arguments, dict) and {"cluster", "action"} <= arguments.keys()
    return Claim.RESEMBLES if resembles else Claim.NONE


DEFINITION = Definition(
    profile=OPEN,
    recognise=recognise,
    globs=tuple(f"*{suffix}" for suffix in _SUFFIXES),
    rules=(*clusters.RULES, *queue.RULES, *logs.RULES),
    own_codes={"/schema": "ERR_UNSUPPORTED_SPEC_VERSION"},
)
