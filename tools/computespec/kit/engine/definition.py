"""What a module in `computespec.compute.families` writes: its recognition, its root and its rules."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from computespec.kit.engine.root import Root
from computespec.kit.reading import Profile

if TYPE_CHECKING:
    from computespec.kit.engine.specification import Specification


class Finding(NamedTuple):
    """A breach of a requirement. Its code and phase come from the prose."""

    requirement: str
    path: str
    message: str
    # Needed only when the requirement has several codes.
    code: str | None = None
    # A key of the mapping at `path`, when the line to show is that key's.
    key: str | None = None


class Document(NamedTuple):
    """What a rule sees. The value has passed the family's schema."""

    value: Any
    # Where the document is in the root's tree.
    path: str
    # Without one, rules about file names and neighbouring files keep silent.
    root: Root | None
    # For a rule that has to judge a neighbouring document by that document's own family.
    specification: "Specification"


class UnknownFile(NamedTuple):
    """A file whose family is not yet known."""

    name: str
    # The name of the folder that holds it.
    folder: str
    # As far as the strict profile could read it, else None.
    value: Any
    data: bytes


class Confidence(IntEnum):
    """How sure a family is of a file. The surest family gets it."""

    NONE = 0
    RESEMBLES = 1
    LIKELY_NAME = 2
    CONTENT = 3
    RESERVED_NAME = 4


Rule = Callable[[Document], Iterable[Finding]]
# Also takes the names that a catalog has on offer.
CapabilityRule = Callable[[Document, frozenset[str]], Iterable[Finding]]


class Secrets(NamedTuple):
    """How a family marks values that no output may show."""

    # The pointers of such values in any value at all, valid or not.
    find: Callable[[Any], Iterable[str]]
    # A file that cannot be parsed and holds these bytes has none of its lines shown.
    marker: bytes


class Definition(NamedTuple):
    profile: Profile
    recognise: Callable[[UnknownFile], Confidence]
    # Where editors should apply the schema.
    globs: tuple[str, ...]
    rules: tuple[Rule, ...] = ()
    # From a document's absolute path to its root's, if it has one.
    find_root: Callable[[str], str | None] = lambda path: None
    # By requirement id.
    capability_rules: Mapping[str, CapabilityRule] = {}
    # Pointers at which any structural fault is this code and no other.
    own_codes: Mapping[str, str] = {}
    # By requirement id: words for a value that fails a `pattern`, better than the schema's.
    pattern_messages: Mapping[str, Callable[[str], str]] = {}
    secrets: Secrets | None = None
