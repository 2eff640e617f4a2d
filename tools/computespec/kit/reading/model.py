"""What a reader is asked for, the limits that it keeps, and what it gives."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

DEEPEST = 64
LONGEST_SCALAR = 65_536
# The largest whole number that a double holds along with all those below it.
LARGEST_SAFE_NUMBER = 2**53 - 1
# A reader may stop once it has found more faults than this.
MOST_FAULTS = 100
# The open profile, with every alias expanded.
MOST_VALUES = 1_000_000
MOST_CHARACTERS = 16_777_216
# Of a number that is kept exact, written out with no exponent. Python can always print as many.
MOST_EXACT_DIGITS = 600


class Profile(NamedTuple):
    """The syntax that a family's documents keep to, such as a subset of YAML 1.2."""

    name: str
    largest: int

    @property
    def too_large(self) -> "Fault":
        message = f"the file is larger than the limit of {self.largest:,} bytes"
        return Fault("too-large", message, 1, 1)


STRICT = Profile("strict", 1_048_576)
OPEN = Profile("open", 8_388_608)
JSON = Profile("json", 8_388_608)
# These are for files of no specification. `any` is whichever syntax a file's name gives.
ANY = Profile("any", 67_108_864)
LARGE_JSON = JSON._replace(largest=ANY.largest)
YAML = Profile("yaml", 8_388_608)
TOML = Profile("toml", 8_388_608)


FaultKind = Literal[
    "ill-formed-yaml",
    "ill-formed-json",
    "ill-formed-toml",
    "second-document",
    "non-string-key",
    "duplicate-key",
    "anchor",
    "merge-key",
    "tag",
    "too-large",
    "too-deep",
    "scalar-too-long",
    "expansion-too-large",
    "unknown-tag",
    # No reader gives these two. They exist for a specification whose manifest names them.
    "not-utf8",
    "unsafe-number",
]


class Fault(NamedTuple):
    """A breach of a profile. The message never quotes a scalar value, which may be a secret."""

    kind: FaultKind
    message: str
    line: int
    column: int


class Span(NamedTuple):
    """Lines and columns count from 1, columns in code points."""

    line: int
    column: int
    last_line: int


class Reading(NamedTuple):
    data: bytes
    profile: Profile
    faults: tuple[Fault, ...]
    # With faults, whatever could be made of the first document, or None.
    value: Any
    # False when the value holds an infinity or a NaN, which JSON Schema engines cannot see.
    finite: bool
    # `locate(pointer, key)`: the place of a value, or with `key` of that key in the mapping there.
    # A collection that is a mapping's value starts at its key. What is absent gives its nearest
    # ancestor.
    locate: Callable[[str, str | None], Span]
    # Under `any`, the later documents of a YAML file, or the later records of JSON Lines.
    following: tuple["Reading", ...] = ()
    # By pointer, the application's tag that makes a value unknown, such as `!Ref`.
    unknown: Mapping[str, str] = {}

    def moved_down(self, lines: int) -> "Reading":
        """The reading of a part of a file, placed after so many lines of it."""

        def locate(pointer: str, key: str | None) -> Span:
            span = self.locate(pointer, key)
            return Span(span.line + lines, span.column, span.last_line + lines)

        faults = tuple(fault._replace(line=fault.line + lines) for fault in self.faults)
        return self._replace(faults=faults, locate=locate)


def refusal(data: bytes, profile: Profile, fault: Fault) -> Reading:
    return Reading(data, profile, (fault,), None, True, lambda pointer, key: Span(1, 1, 1))
