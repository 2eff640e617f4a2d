"""The `slurm-read` family: one recorded call of a read-only Slurm tool."""

import re

from computespec.compute.families.slurm_read import clusters, logs, queue
from computespec.kit.engine.definition import Confidence, Definition, UnknownFile
from computespec.kit.reading import OPEN

TAG = "slurm-read/1"
_SUFFIXES = (".slurm-read.json", ".slurm-read.yaml", ".slurm-read.yml")
_TAG_IN_TEXT = rb"""\bschema["']?\s{0,40}:\s{0,40}["']?slurm-read\\?/"""


def recognise(file: UnknownFile) -> Confidence:
    value = file.value
    if isinstance(value, dict):
        if str(value.get("schema")).startswith("slurm-read/"):
            return Confidence.CONTENT
    elif b"slurm-read" in file.data and re.search(_TAG_IN_TEXT, file.data):
        return Confidence.CONTENT
    if file.name.endswith(_SUFFIXES):
        return Confidence.LIKELY_NAME
    arguments = value.get("arguments") if isinstance(value, dict) else None
    resembles = isinstance(arguments, dict) and {"cluster", "action"} <= arguments.keys()
    return Confidence.RESEMBLES if resembles else Confidence.NONE


DEFINITION = Definition(
    profile=OPEN,
    recognise=recognise,
    globs=tuple(f"*{suffix}" for suffix in _SUFFIXES),
    rules=(*clusters.RULES, *queue.RULES, *logs.RULES),
    own_codes={"/schema": "ERR_UNSUPPORTED_SPEC_VERSION"},
)
