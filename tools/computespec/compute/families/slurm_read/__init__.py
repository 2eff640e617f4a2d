"""The `slurm-read` family: one recorded call of a read-only Slurm tool."""

from computespec.compute.families.slurm_read import clusters, logs, queue
from computespec.kit.engine.definition import Definition

TAG = "slurm-read/1"
DEFINITION = Definition(
    rules=(*clusters.RULES, *queue.RULES, *logs.RULES),
)
