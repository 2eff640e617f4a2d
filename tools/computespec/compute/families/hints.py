"""Near-name suggestions whose total cost is bounded, however many faults a document has."""

from collections.abc import Collection

from computespec.rules import LONGEST_LIST, listed, quote, suggestion

_MOST_COMPARISONS = 2000
# Charged even for a short list, so that a few very long names stay cheap too.
_LEAST_CHARGE = 40


class Hints:
    def __init__(self) -> None:
        self._budget = _MOST_COMPARISONS

    def near(self, word: str, choices: Collection[str]) -> str:
        """A clause that suggests the near name. Empty if there is none, or the budget is spent."""
        if self._budget <= 0:
            return ""
        self._budget -= max(len(choices), _LEAST_CHARGE)
        return suggestion(word, choices)

    def ending(self, word: str, choices: Collection[str]) -> str:
        """A clause to end a message with: the near name, or else the choices if they are few."""
        if near := self.near(word, choices):
            return near
        if not 0 < len(choices) <= LONGEST_LIST:
            return ""
        return f"; choose from {listed(map(quote, choices))}"
