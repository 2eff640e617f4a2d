"""Secrets that the platform makes up, and their hashes."""

import math
import string
from collections.abc import Iterator
from functools import cache
from typing import Any

from computespec.compute.families.blueprint.v2.graph import Graph, at_parameter
from computespec.compute.families.blueprint.v2.intersection import all_the_same
from computespec.rules import Finding, quote

_BCRYPT_READS = 72
_ALPHABETS = {
    "HEX": string.digits + "abcdef",
    "BASE64": string.ascii_letters + string.digits + "+/",
    "BASE64URL": string.ascii_letters + string.digits + "-_",
}


def hashes_are_of_generated_parameters(graph: Graph) -> Iterator[Finding]:
    for name, parameter in graph.parameters.items():
        if "hash" not in parameter:
            continue
        hashed, pointer = parameter["hash"]["parameter"], at_parameter(name, "hash")
        if hashed not in graph.parameters:
            yield Finding("BP-SECRET-003", f"{pointer}/parameter", graph.no_such_parameter(hashed))
        elif "generator" not in graph.parameters[hashed]:
            message = f'the parameter {quote(hashed)} needs a "generator" to be hashed'
            yield Finding("BP-SECRET-004", f"{pointer}/parameter", message)
        elif parameter["hash"]["algorithm"] == "BCRYPT":
            length = len(_samples_of(graph.parameters[hashed]["generator"])[0])
            if length > _BCRYPT_READS:
                message = (
                    f"BCRYPT reads only {_BCRYPT_READS} characters, and {quote(hashed)} has "
                    f'{length}; lower its "byteLength", or use ARGON2ID'
                )
                yield Finding("BP-SECRET-005", f"{pointer}/algorithm", message)


def secrets_suit_their_receivers(graph: Graph) -> Iterator[Finding]:
    for name, receivers in graph.receivers.items():
        for field in graph.parameters[name].keys() & {"generator", "hash"}:
            pointer = at_parameter(name, field)
            schemas = graph.schemas_for(name)
            others = [each for each in receivers if each.input["schema"]["type"] != "string"]
            for other in others:
                wanted = other.input["schema"]["type"]
                message = f"a {field} gives a string, but {other} has the type {wanted}"
                yield Finding("BP-SECRET-006", pointer, message)
            if not others and all_the_same(schemas) and (fault := unsuited(graph, name)):
                yield Finding("BP-SECRET-007", pointer, fault)


def unsuited(graph: Graph, name: str) -> str | None:
    """Why a parameter's generator, if it has one, does not suit one of its receivers."""
    if "generator" not in graph.parameters[name]:
        return None
    samples = _samples_of(graph.parameters[name]["generator"])
    opening = f"the generator of {quote(name)} makes {len(samples[0])} random characters"
    for receiver in graph.receivers[name]:
        if "enum" in receiver.input["schema"]:
            return f'{opening}, but {receiver} takes only the members of its "enum"'
        for sample in samples:
            if fault := graph.misfit(receiver.input, sample):
                return f"{opening}, so {receiver} may get a secret that {fault}"
    return None


def _samples_of(generator: dict[str, Any]) -> list[str]:
    return _samples(int(generator.get("byteLength", 32)), generator.get("encoding", "HEX"))


@cache
def _samples(size: int, encoding: str) -> list[str]:
    digits = 2 * size if encoding == "HEX" else math.ceil(4 * size / 3)
    length = 4 * math.ceil(size / 3) if encoding == "BASE64" else digits
    return [(digit * digits).ljust(length, "=") for digit in _ALPHABETS[encoding]]
