"""The adapter's side of the protocol, for the reference validator."""

import itertools
import math
import sys
from typing import Any, BinaryIO

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.conform.validators import messages
from computespec.kit.conform.validators.interface import Breakdown, Reference, Unsupported
from computespec.kit.conform.validators.messages import LONGEST_LINE, PROTOCOL, Malformed
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification

_SHOWN = ("code", "path", "phase", "severity", "message")


def serve(specification: Specification, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer until the input ends. Raises `ToolError` at a request that cannot be answered."""
    validator = Reference(specification)
    for number in itertools.count(1):
        line = requests.readline(LONGEST_LINE + 1)
        if not line:
            return
        try:
            reply = _reply(validator, messages.decode(line.rstrip(b"\r\n")))
        except Malformed as flaw:
            raise ToolError(f"standard input:{number}: the request {flaw}") from None
        replies.write(messages.encode(reply))
        replies.flush()


def _reply(validator: Reference, request: dict[str, Any]) -> dict[str, Any]:
    if request.get("op") == "hello":
        messages.check(request, "hello-request")
        identity = {key: value for key, value in validator.start().items() if key != "kind"}
        return {"protocol": PROTOCOL, **identity}
    messages.check(request, "validate-request")
    staged = Staged(request["document"], request["root"])
    name, version = Part.parse(request["family"])
    answer = validator.ask(Part(name, request.get("specVersion", version)), staged)
    if isinstance(answer, Breakdown):
        raise ToolError(answer.reason)
    if isinstance(answer, Unsupported):
        return {"id": request["id"], "unsupported": answer.reason}
    diagnostics = [{key: each[key] for key in _SHOWN} for each in answer.diagnostics]
    reply = {"id": request["id"], "diagnostics": diagnostics}
    if answer.effective is not None:
        reply["effective"] = _as_json(answer.effective)
    if answer.deferred is not None:
        reply["deferred"] = list(answer.deferred)
    return reply


def _as_json(value: Any) -> Any:
    """A copy in which each number that a double cannot hold is null."""
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, int | float) and (abs(value) > sys.float_info.max or math.isnan(value)):
        return None
    return value
