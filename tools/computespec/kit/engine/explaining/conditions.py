"""Why a keyword applies to a value, where it does so only under a condition."""

from computespec.kit.base.text import listed, quote
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import Application, CompiledSchema

_MOST_FACTS = 3


def because(schema: CompiledSchema, violation: Violation) -> str | None:
    """What the document says that brings the keyword to bear, such as `"kind" is "tcp"`."""
    if violation.other_key is not None:
        return f"{quote(violation.other_key)} is given"
    at = violation.at
    # A condition further out than the value's own mapping would be a riddle here.
    nearby = (at.pointer, at.pointer.rpartition("/")[0])
    while at.parent and at.pointer in nearby:
        match at.steps:
            case ("then" | "else",):
                return _tested(schema, at.parent)
            case ("dependentSchemas" | "dependencies", key):
                return f"{quote(key)} is given"
        at = at.parent
    return None


def _tested(schema: CompiledSchema, holder: Application) -> str | None:
    """The fields that an `if` looks at, as the document has them."""
    assert isinstance(holder.node, dict)
    if not isinstance(holder.value, dict):
        return None
    nodes = schema.in_place(holder.node["if"])
    nodes = nodes + [each for node in nodes for each in schema.in_place(node.get("not", True))]
    valued = [name for node in nodes for name in node.get("properties", ())]
    names = dict.fromkeys([*valued, *(name for node in nodes for name in node.get("required", ()))])
    facts = []
    for name in [name for name in names if name in holder.value] or names:
        if name not in holder.value:
            facts.append(f"{quote(name)} is not given")
        elif name not in valued:
            facts.append(f"{quote(name)} is given")
        elif not isinstance(holder.value[name], dict | list):
            facts.append(f"{quote(name)} is {quote(holder.value[name])}")
    return listed(facts, "and") if 0 < len(facts) <= _MOST_FACTS else None
