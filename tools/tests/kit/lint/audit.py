"""Holds an error of lint's to engines that read the files as their author wrote them."""

import re

from computespec.kit.base import pointers

_IN_PLACE = re.compile(
    r"/(?:(?:allOf|anyOf|oneOf)/[0-9]+|(then|else)|(?:dependentSchemas|dependencies)/([^/]*))$"
)
_MENTION = re.compile(r"/(?:properties/[^/]*|required/[0-9]+)$")


def audit(finding, document, accepts, values):
    """Fail if a value contradicts the finding.

    `accepts(pointer, value)` gives each engine's verdict by a subschema of `document`.
    """
    rule, at = finding["rule"], finding["schemaPath"]

    def takes(pointer, value):
        """Each engine's word on whether a valid value reaches this subschema and passes it."""
        verdicts = accepts(pointer, value)
        step = _IN_PLACE.search(pointer)
        if not step or not any(verdicts) or _is_a_name(pointer[: step.start()]):
            return verdicts
        holder = pointer[: step.start()]
        reached = [True] * len(verdicts)
        if step[1]:
            reached = [each == (step[1] == "then") for each in accepts(f"{holder}/if", value)]
        elif step[2] is not None:
            reached = [isinstance(value, dict) and step[2] in value] * len(verdicts)
        return list(map(all, zip(verdicts, reached, takes(holder, value), strict=True)))

    if rule == "unsatisfiable":
        assert not any(all(accepts(at, value)) for value in values), finding
    elif rule == "dead-branch":
        assert not any(all(takes(at, value)) for value in values), finding
        if "witness" in finding:
            witness = finding["witness"]
            assert any(accepts(at, witness)) and not all(takes(at, witness)), finding
    elif rule == "dead-property":
        mention = _MENTION.search(at) if "can hold" in finding["message"] else None
        names = re.findall(r'"([^"]*)"', finding["message"].partition(", since")[0])
        holder = at[: mention.start()] if mention and _names(document, at) in names else at
        holder = re.sub("/required/[0-9]+$", "", holder)
        for value in (each for each in values if isinstance(each, dict)):
            is_claimed = not names or not value.keys().isdisjoint(names)
            assert not (is_claimed and all(takes(holder, value))), (finding, value)
    elif rule in ("invalid-default", "invalid-example", "dead-enum-member"):
        holder = re.sub("/(default|(examples|enum)/[0-9]+)$", "", at)
        assert not all(accepts(holder, pointers.resolve(document, at))), finding


def _is_a_name(holder):
    """Whether what looks like a keyword beneath `holder` is the name of a field."""
    return holder.endswith(("/properties", "/definitions", "/$defs"))


def _names(document, mention):
    is_required = mention.split("/")[-2] == "required"
    return pointers.resolve(document, mention) if is_required else pointers.split(mention)[-1]
