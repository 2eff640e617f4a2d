"""The reference validator's answer to a staged case."""

from computespec.kit.base.trees import DISK, Tree
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.compiled import effective_value


def reference_answer(
    family: Family, staged: Staged, *, with_effective: bool = True, tree: Tree = DISK
) -> Answer:
    result, reading = examine(family, tree, staged.document, staged.root)
    has_defaults = with_effective and result["valid"] and family.has_prose
    effective = effective_value(family.schema, reading.value) if has_defaults else None
    return answer_of(family, result)._replace(effective=effective)


def answer_of(family: Family, result: Result) -> Answer:
    names = dict.fromkeys(each["requirement"] for each in result["deferred"])
    deferred = [name for name in names if family.requirement(name)["phase"] != "capability"]
    return Answer(result["diagnostics"], deferred=deferred)
