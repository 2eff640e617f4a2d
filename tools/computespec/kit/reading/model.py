"""What a reader is asked for, the limits that it keeps, and what it gives."""

from collections.abc import Callable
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
# Only a bare schema's documents are read by these two. `any` is JSON, YAML or TOML, by the suffix.
TOML = Profile("toml", 8_388_608)
ANY = Profile("any", 67_108_864)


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
    # Under `any`, the later documents of a YAML file.
    following: tuple["Reading", ...] = ()


def refusal(data: bytes, profile: Profile, fault: Fault) -> Reading:
    return Reading(data, profile, (fault,), None, True, lambda pointer, key: Span(1, 1, 1))
