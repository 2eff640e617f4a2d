"""What the runner needs of a validator, however it is reached."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.trees import DISK, Tree
from computespec.kit.base.version import VERSION
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.corpus.reference import reference_answer
from computespec.kit.conform.corpus.staging import Scratch, Staged, stage, staged_for_us
from computespec.kit.conform.report import Identity
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification


class Acceptance(NamedTuple):
    """A verdict with no diagnostics, as an exit status gives."""

    accepted: bool


class Unsupported(NamedTuple):
    reason: str


class Breakdown(NamedTuple):
    """No usable answer. It is never a rejection."""

    reason: str
    # Whether it is bound to happen on every case.
    lasting: bool = False


Reply = Answer | Acceptance | Unsupported | Breakdown


def read_reply(message: dict[str, Any]) -> Answer | Unsupported:
    """What a well-formed reply of the adapter protocol says."""
    if "unsupported" in message:
        return Unsupported(f"unsupported: {message['unsupported']}")
    return Answer(message["diagnostics"], message.get("effective"), message.get("deferred"))


class Validator(ABC):
    """A validator under test. Each worker thread has an instance of its own."""

    @abstractmethod
    def start(self) -> Identity:
        """Get ready. Raises `ToolError` when no case could be run."""

    @abstractmethod
    def ask(self, part: Part, staged: Staged) -> Reply: ...

    def ask_case(self, part: Part, case: Case, scratch: Scratch) -> Reply:
        return self.ask(part, stage(case, Path(scratch.next_place())))

    def take_stderr(self) -> str:
        """What it has written to standard error since the last call."""
        return ""

    def close(self) -> None:
        """End any process that it started."""
        return


class Reference(Validator):
    """Our own validator, in this process."""

    def __init__(self, specification: Specification) -> None:
        self._specification = specification

    def start(self) -> Identity:
        self._specification.load_code()
        return Identity(
            name="computespec",
            version=VERSION,
            kind="reference",
            families=[family.part.label for family in self._specification.families],
            profile="offline",
            effective=True,
        )

    def ask_case(self, part: Part, case: Case, scratch: Scratch) -> Reply:
        with staged_for_us(case) as (tree, staged):
            return self.ask(part, staged, tree=tree)

    def ask(
        self, part: Part, staged: Staged, *, with_effective: bool = True, tree: Tree = DISK
    ) -> Answer | Unsupported | Breakdown:
        try:
            known = self._specification.family(*part)
        except ToolError as error:
            return Unsupported(str(error))
        try:
            return reference_answer(known, staged, with_effective=with_effective, tree=tree)
        except ToolError as error:
            return Breakdown(str(error))
        except Exception as error:
            # A rule that is being written may crash; the other cases still have their say.
            return Breakdown(f"the validator raised {error!r}")
