"""The terms of the keywords that hold no subschema."""

from typing import Any

from computespec.kit.schemas.solver.terms import KINDS, NUMBERS, TRUE, Op, Term, Terms, exact

_SIZED = {"Length": "string", "Items": "array", "Properties": "object"}
_KINDS_OF_TYPE = {kind: frozenset([kind]) for kind in KINDS} | {"number": frozenset(NUMBERS)}


def assertion(terms: Terms, keyword: str, value: Any) -> Term:
    """One keyword's term. Annotations, `format` and unknown keywords ask nothing."""
    match keyword:
        case "type":
            if isinstance(value, str):
                return terms.atom(Op.KIND, _KINDS_OF_TYPE[value])
            return terms.kind(*(kind for name in value for kind in _KINDS_OF_TYPE[name]))
        case "enum":
            return terms.among(value)
        case "const":
            return terms.among([value])
        case "minimum" | "exclusiveMinimum":
            above = terms.atom(Op.ABOVE, (exact(value), keyword != "minimum"))
            return terms.implies(terms.kind(*NUMBERS), above)
        case "maximum" | "exclusiveMaximum":
            return -terms.atom(Op.ABOVE, (exact(value), keyword == "maximum"))
        case "multipleOf":
            return terms.implies(terms.kind(*NUMBERS), terms.atom(Op.MULTIPLE, exact(value)))
        case "minLength" | "minItems" | "minProperties":
            kind = _SIZED[keyword[3:]]
            return terms.implies(terms.kind(kind), terms.size(kind, int(value)))
        case "maxLength" | "maxItems" | "maxProperties":
            return -terms.size(_SIZED[keyword[3:]], int(value) + 1)
        case "pattern":
            return terms.implies(terms.kind("string"), terms.atom(Op.MATCH, value))
        case "uniqueItems" if value:
            return -terms.atom(Op.REPEAT)
    return TRUE
