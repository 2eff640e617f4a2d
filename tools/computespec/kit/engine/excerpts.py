"""Source lines for diagnostics, less any line that may hold a value marked sensitive."""

import re

from computespec.kit.engine.definition import Secrets
from computespec.kit.reading import Reading

# A longer line, as in minified JSON, would be copied into every diagnostic and help nobody.
LONGEST_LINE = 400


def secrets_of(secrets: Secrets | None, reading: Reading) -> set[str]:
    """The pointers of the sensitive values."""
    return set(secrets.find(reading.value)) if secrets and not reading.faults else set()


class Excerpts:
    def __init__(self, secrets: Secrets | None, reading: Reading, *, fits_schema: bool) -> None:
        data = reading.data.removeprefix(b"\xef\xbb\xbf")
        marked = secrets is not None and re.search(secrets.marker, data)
        # Without a parse, or without the whole file, any line may be the secret.
        unsure = reading.faults and (marked or len(reading.data) > reading.profile.largest)
        self._lines = [] if unsure else data.splitlines()
        self._withheld: set[int] = set()
        for pointer in secrets_of(secrets, reading):
            span = reading.locate(pointer, None)
            self._withheld.update(range(span.line, span.last_line + 1))
        if secrets and not fits_schema:
            self._withheld.update(secrets.doubtful_lines(self._lines))

    def line(self, number: int) -> str | None:
        if number in self._withheld or not 0 < number <= len(self._lines):
            return None
        line = self._lines[number - 1]
        if len(line) > LONGEST_LINE or b"\0" in line:
            return None
        return line.decode("utf-8", "replace")
