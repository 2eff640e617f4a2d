"""The runner's side of the adapter protocol."""

import itertools
import random
import shlex
import threading
from collections.abc import Sequence
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.processes import describe_exit
from computespec.kit.base.text import quote
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.conform.report import Identity
from computespec.kit.conform.validators import messages
from computespec.kit.conform.validators.child import Child
from computespec.kit.conform.validators.interface import Breakdown, Reply, Validator, read_reply
from computespec.kit.conform.validators.messages import LONGEST_LINE, PROTOCOL, Malformed
from computespec.kit.engine.parts import FIRST_VERSION, Part

# A runtime may take longer to start than a short time-out gives a case.
SHORTEST_HANDSHAKE = 5.0
# How long an adapter has to finish once its input has ended.
_GRACE = 1.0
_FLUSH = "flush standard output after each reply, or raise --timeout if it is only slow"


class _Broken(Exception):
    """The adapter broke the protocol, and has to be started again."""


class Adapter(Validator):
    def __init__(
        self,
        words: Sequence[str],
        timeout: float,
        called_off: threading.Event,
        name: str | None = None,
    ) -> None:
        self._name = name or f"the adapter `{shlex.join(words)}`"
        self._words, self._timeout, self._called_off = words, timeout, called_off
        self._child: Child | None = None
        self._identity: Identity | None = None
        self._stderr = ""
        self._ids = itertools.count(random.randrange(10**8))
        self._last_id: str | None = None
        self._has_answered = False
        self._held_back = 0

    def start(self) -> Identity:
        try:
            return self._greet()
        except _Broken as broken:
            self._kill()
            said = _last_words(self.take_stderr())
            raise ToolError(f"{self._name} {broken}{said}") from None

    def ask(self, part: Part, staged: Staged) -> Reply:
        request = {"op": "validate", "id": str(next(self._ids)), "family": part.name}
        if part.version != FIRST_VERSION:
            request["specVersion"] = part.version
        try:
            if self._child is None:
                self._greet()
            reply = self._exchange({**request, **staged._asdict()}, self._timeout)
        except (_Broken, ToolError) as broken:
            self._kill()
            # Once may be a slow start. Twice, with no answer ever in time, is how it is written.
            lasting = self._held_back > 1 and not self._has_answered
            subject = "the adapter " if isinstance(broken, _Broken) else ""
            return Breakdown(f"{subject}{broken}", lasting)
        self._has_answered, self._last_id = True, request["id"]
        return read_reply(reply)

    def take_stderr(self) -> str:
        text, self._stderr = self._stderr, ""
        return text + (self._child.take_stderr() if self._child else "")

    def close(self) -> None:
        if child := self._child:
            child.end_input()
            child.wait(_GRACE, lambda: len(child.output) > LONGEST_LINE)
        self._kill()

    def _greet(self) -> Identity:
        self._child = Child(self._words, self._called_off)
        seconds = max(self._timeout, SHORTEST_HANDSHAKE)
        hello = self._exchange({"op": "hello", "protocol": PROTOCOL}, seconds)
        identity = Identity(
            name=hello["name"],
            version=hello["version"],
            kind="adapter",
            families=hello["families"],
            profile=hello["profile"],
            effective=hello.get("effective", False),
        )
        if self._identity not in (None, identity):
            raise _Broken("said another hello after it was started again")
        self._identity = identity
        return identity

    def _exchange(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        operation = request["op"]
        line, _, more = self._receive(request, seconds).partition(b"\n")
        try:
            if len(line) > LONGEST_LINE:
                raise Malformed(f"is longer than the limit of {LONGEST_LINE:,} bytes")
            try:
                reply = messages.decode(line)
            except Malformed as flaw:
                raise Malformed(f"{flaw}; write one object a line, and log to stderr") from None
            if operation == "hello" and reply.get("protocol", PROTOCOL) != PROTOCOL:
                raise Malformed(f"names protocol {quote(reply['protocol'])}, not {PROTOCOL}")
            messages.check(reply, f"{operation}-reply")
        except Malformed as flaw:
            raise _Broken(f"gave a reply to {operation} that {flaw}") from None
        if operation == "validate" and reply["id"] != request["id"]:
            if reply["id"] == self._last_id:
                raise _Broken("gave the id of the previous request; did it answer that twice?")
            raise _Broken("gave a reply whose id is not the request's")
        if more:
            raise _Broken(f"wrote more than one line in reply to {operation}")
        return reply

    def _receive(self, request: dict[str, Any], seconds: float) -> bytes:
        child, operation = self._child, request["op"]
        assert child is not None

        def replied() -> bool:
            return child.has_line or len(child.output) > LONGEST_LINE

        child.send(messages.encode(request))
        in_time = child.wait(seconds, replied)
        if replied():
            return child.take_output()
        if child.output:
            raise _Broken(f"did not end its reply to {operation} with a line break")
        if in_time and child.status is not None:
            hint = "; keep reading until the input ends" if child.status == 0 else ""
            raise _Broken(f"{describe_exit(child.status)} before it answered {operation}{hint}")
        silence = f"did not answer {operation} within {seconds:g} s"
        if not self._has_answered:
            # A buffer is written out at exit, so ending the input tells that from a hang.
            child.end_input()
            child.wait(_GRACE / 2, replied)
            if replied():
                self._held_back += 1
                raise _Broken(f"{silence}, but did once its input ended; {_FLUSH}")
        if operation == "hello":
            raise _Broken(f"{silence}; {_FLUSH}")
        raise _Broken(silence)

    def _kill(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._stderr += self._child.take_stderr()
            self._child = None


def _last_words(stderr: str) -> str:
    """The last lines of standard error, without the frames of a stack trace."""
    lines = [line for line in stderr.splitlines() if line[:1].strip()]
    lines = [line[:300] for line in lines if not line.startswith("Traceback")][-4:]
    return f". Its standard error ends: {' | '.join(lines)}" if lines else ""
