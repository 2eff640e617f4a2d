"""The reference validator's answer to a staged case."""

from computespec.base.trees import DISK
from computespec.corpus.judging import Answer
from computespec.corpus.staging import Staged
from computespec.engine.effective import effective_value
from computespec.engine.family import Family
from computespec.engine.pipeline import examine


def reference_answer(family: Family, staged: Staged) -> Answer:
    result, reading = examine(family, DISK, staged.document, staged.root)
    effective = effective_value(family.schema, reading.value) if result["valid"] else None
    return Answer(result["diagnostics"], effective)
