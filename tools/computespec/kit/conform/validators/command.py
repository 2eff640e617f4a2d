"""Any existing tool as a validator: one process a case, judged by its exit status."""

import os
import re
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.processes import describe_exit, require_program
from computespec.kit.base.text import suggestion
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.conform.report import Identity
from computespec.kit.conform.validators.child import Child
from computespec.kit.conform.validators.interface import (
    Acceptance,
    Breakdown,
    Reply,
    Validator,
)
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.reading.by_suffix import suffix_of

PLACEHOLDERS = ("{document}", "{schema}", "{family}", "{specVersion}", "{root}")
_PLACEHOLDER = re.compile("|".join(map(re.escape, PLACEHOLDERS)))


def _as_a_file(schema: str, staged: Staged) -> str:
    """A path for `{schema}`. One that came down a pipe is saved beside the document."""
    path, mark, fragment = schema.partition("#")
    if not DISK.is_piped(path):
        return schema
    data = read_bytes(Path(path))
    copy = Path(staged.document).with_name(f"schema{suffix_of(data)}")
    copy.write_bytes(data)
    return f"{copy}{mark}{fragment}"


class Command(Validator):
    def __init__(
        self,
        words: Sequence[str],
        schemas: Mapping[Part, Path],
        named: Sequence[str],
        timeout: float,
        called_off: threading.Event,
    ) -> None:
        """`named` are the families that the run was asked for, as written."""
        self._words, self._schemas, self._named = words, schemas, named
        self._timeout, self._called_off = timeout, called_off
        self._placeholders = {found for word in words for found in _PLACEHOLDER.findall(word)}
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
            families=[part.label for part in self._schemas if self._takes(part)],
            profile=None,
            effective=False,
        )

    def ask(self, part: Part, staged: Staged) -> Reply:
        schema = _as_a_file(str(self._schemas[part]), staged)
        given = (staged.document, schema, part.name, part.version, staged.root or "")
        values = dict(zip(PLACEHOLDERS, given, strict=True))
        words = [_PLACEHOLDER.sub(lambda found: values[found[0]], word) for word in self._words]
        standard_input = os.devnull if "{document}" in self._placeholders else staged.document
        try:
            with open(standard_input, "rb") as source:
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
            reason = f"the command {describe_exit(status)}; 0 accepts and 1 rejects"
            if "{document}" not in self._placeholders:
                reason += ". It has no {document}, so that came on standard input"
            return Breakdown(reason)
        return Acceptance(accepted=status == 0)

    def take_stderr(self) -> str:
        said, self._said = self._said, ""
        return said

    def _takes(self, part: Part) -> bool:
        """Whether to ask about a part. A tool told the family alone would judge v2 as v1."""
        told_version = bool(self._placeholders & {"{schema}", "{specVersion}"})
        if told_version or "{family}" not in self._placeholders:
            return True
        return part.version == FIRST_VERSION or part.key in self._named
