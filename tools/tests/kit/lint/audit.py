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
    elif rule == "dead-property" and "a field that matches" in finding["message"]:
        pattern = pointers.split(at)[-1]
        objects = (each for each in values if isinstance(each, dict))
        names = [key for each in objects for key in each if re.search(pattern, key)]
        assert not (names and _can_hold(at.rsplit("/", 2)[0], names, values, takes)), finding
    elif rule == "dead-property":
        mention = _MENTION.search(at) if "can hold" in finding["message"] else None
        names = re.findall(r'"([^"]*)"', finding["message"].partition(", since")[0])
        holder = at[: mention.start()] if mention and _names(document, at) in names else at
        holder = re.sub("/required/[0-9]+$", "", holder)
        assert not _can_hold(holder, names, values, takes), finding
    elif rule in ("invalid-default", "invalid-example", "dead-enum-member"):
        holder = re.sub("/(default|example|(examples|enum)/[0-9]+)$", "", at)
        judge = takes if rule == "dead-enum-member" else accepts
        assert not all(judge(holder, pointers.resolve(document, at))), finding


def _can_hold(holder, names, values, takes):
    """Whether some object with one of the names is valid here, and in the object around it."""
    objects = [each for each in values if isinstance(each, dict)]
    held = [each for each in objects if not names or not each.keys().isdisjoint(names)]
    held = [each for each in held if all(takes(holder, each))]
    outer = re.fullmatch(f"(.*)/(?:properties/([^/]*)|items)(?:{_IN_PLACE.pattern[:-1]})*", holder)
    if not (held and outer) or _is_a_name(outer[1]):
        return bool(held)

    def fits(value):
        if outer[2] is None:
            return all(takes(outer[1], [value]))
        name = pointers.split(f"/{outer[2]}")[0]
        return any(all(takes(outer[1], each | {name: value})) for each in ({}, *objects[:20]))

    return any(map(fits, held))


def _is_a_name(holder):
    """Whether what looks like a keyword beneath `holder` is the name of a field."""
    return holder.endswith(("/properties", "/definitions", "/$defs"))


def _names(document, mention):
    is_required = mention.split("/")[-2] == "required"
    return pointers.resolve(document, mention) if is_required else pointers.split(mention)[-1]
