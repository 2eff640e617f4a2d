"""How one schema's time is shared out, so that a hard part cannot starve the others."""

from collections.abc import Iterator
from contextlib import contextmanager

from computespec.kit.schemas.solver.limits import Clock, OutOfTime

# Of the whole: for one rule on one subschema, and for one question within that.
_SHARE_OF_A_TURN = 1 / 10
_SHARE_OF_A_QUESTION = 1 / 60


class Budget:
    def __init__(self, seconds: float) -> None:
        self.clock = Clock(seconds)
        # The subschemas that have a question with no answer.
        self.undecided: set[str] = set()
        self._seconds = seconds
        self._left_after_turn = 0.0

    @property
    def is_spent(self) -> bool:
        return self.clock.left <= 0

    @contextmanager
    def turn(self, place: str) -> Iterator[None]:
        """Work on one subschema. If `check` ends that, the subschema is undecided."""
        self._left_after_turn = max(self.clock.left - self._seconds * _SHARE_OF_A_TURN, 0)
        try:
            yield
        except (OutOfTime, RecursionError):
            self.undecided.add(place)

    def check(self) -> None:
        """End the turn if it is over. Every step that a rule may repeat calls this."""
        if self.clock.left <= self._left_after_turn:
            raise OutOfTime

    def start_question(self) -> None:
        self.check()
        seconds = self._seconds * _SHARE_OF_A_QUESTION
        self.clock.allow(seconds / max(self.clock.left, seconds))
