"""Any existing tool as a validator: one process a case, judged by its exit status."""

import os
import re
import threading
from collections.abc import Sequence

from computespec.kit.base.errors import ToolError
from computespec.kit.base.processes import describe_exit, require_program
from computespec.kit.base.text import suggestion
from computespec.kit.conform.child import Child
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.conform.report import Identity
from computespec.kit.conform.validators import (
    Breakdown,
    Reply,
    Unsupported,
    Validator,
    Verdict,
    family_names,
)
from computespec.kit.engine.specification import Specification

PLACEHOLDERS = ("{document}", "{schema}", "{family}", "{root}")
_PLACEHOLDER = re.compile("|".join(map(re.escape, PLACEHOLDERS)))


class Command(Validator):
    def __init__(
        self,
        words: Sequence[str],
        specification: Specification,
        timeout: float,
        called_off: threading.Event,
    ) -> None:
        self._words, self._specification = words, specification
        self._timeout, self._called_off = timeout, called_off
        self._names_document = any("{document}" in word for word in words)
        self._said = ""

    def start(self) -> Identity:
        require_program(self._words[0])
        for word in self._words:
            # Such a slip would look like a tool that rejects everything.
            if re.fullmatch(r"\{\w+\}", word) and word not in PLACEHOLDERS:
                hint = suggestion(word, PLACEHOLDERS) or f"; use {', '.join(PLACEHOLDERS)}"
                raise ToolError(f"--command: {word} is not a placeholder{hint}")
        return Identity(
            name=os.path.basename(self._words[0]),
            version="",
            kind="command",
            families=family_names(self._specification),
            profile=None,
            effective=False,
        )

    def ask(self, family: str, version: str, staged: Staged) -> Reply:
        try:
            schema = self._specification.family(family, version).bundle_path
        except ToolError as error:
            return Unsupported(str(error))
        given = (staged.document, str(schema), family, staged.root or "")
        values = dict(zip(PLACEHOLDERS, given, strict=True))
        words = [_PLACEHOLDER.sub(lambda found: values[found[0]], word) for word in self._words]
        try:
            with open(os.devnull if self._names_document else staged.document, "rb") as source:
                child = Child(words, self._called_off, source)
        except (ToolError, OSError) as error:
            return Breakdown(str(error))
        try:
            child.wait(self._timeout, lambda: child.status is not None)
            status = child.status
        finally:
            child.kill()
            self._said = child.take_stderr()
        if status is None:
            return Breakdown(f"the command did not finish within {self._timeout:g} s")
        if status not in (0, 1):
            return Breakdown(f"the command {describe_exit(status)}; 0 accepts and 1 rejects")
        return Verdict(accepted=status == 0)

    def take_stderr(self) -> str:
        said, self._said = self._said, ""
        return said
