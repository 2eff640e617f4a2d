"""What a specification's Python writes: each family's rules, and the conventions of them all."""

import functools
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from computespec.kit.base.trees import Tree
from computespec.kit.engine.results import Examination, Need
from computespec.kit.engine.root import Root
from computespec.kit.reading import Reading

if TYPE_CHECKING:
    from computespec.kit.schemas.compiled import CompiledSchema


class Finding(NamedTuple):
    """A requirement that a document breaks. Its code and phase come from the prose."""

    requirement: str
    path: str
    message: str
    # Needed only when the requirement has several codes.
    code: str | None = None
    # A key of the mapping at `path`, when the line to show is that key's.
    key: str | None = None
    # For a fault that the schema finds, the pointer of its keyword there.
    keyword: str | None = None


class Deferred(NamedTuple):
    """A requirement that a rule could not decide. It is no error."""

    requirement: str
    needs: Need


class Examiner(Protocol):
    """Judges a neighbouring document by its own family, named as `widget/v1`."""

    def __call__(
        self,
        family: str,
        tree: Tree,
        path: str,
        root: str | Root | None = None,
        *,
        reading: Reading | None = None,
    ) -> Examination: ...

    def __hash__(self) -> int: ...


class Document(NamedTuple):
    """What a rule sees. The value has passed the family's schema."""

    value: Any
    # Where the document is in the root's tree.
    path: str
    # Without one, rules about file names and neighbouring files are deferred.
    root: Root | None
    schema: "CompiledSchema"
    examine: Examiner


Rule = Callable[[Document], Iterable[Finding | Deferred]]
# Also takes the names that a catalog has on offer.
CapabilityRule = Callable[[Document, frozenset[str]], Iterable[Finding]]
# Takes a string and the `pattern` that it fails.
PatternMessage = Callable[[str, str], str]


def needs_root(*requirements: str) -> Callable[[Rule], Rule]:
    """Marks a rule that can decide nothing without a root, and defers it where there is none."""

    def mark(rule: Rule) -> Rule:
        @functools.wraps(rule)
        def deferring(document: Document) -> Iterable[Finding | Deferred]:
            if document.root is None:
                return [Deferred(requirement, "root") for requirement in requirements]
            return rule(document)

        return deferring

    return mark


class Definition(NamedTuple):
    """What a family's rules module gives as `DEFINITION`."""

    rules: tuple[Rule, ...] = ()
    # From a document's absolute path to its root's, if it has one.
    find_root: Callable[[str], str | None] = lambda path: None
    # By requirement id.
    capability_rules: Mapping[str, CapabilityRule] = {}
    # By requirement id: words for a value that fails a `pattern`, better than the schema's.
    pattern_messages: Mapping[str, PatternMessage] = {}
    # By the pointer template of a field that only an earlier version has: what became of it, in
    # words that follow its name, such as `is now "nodes"`.
    former_fields: Mapping[str, str] = {}


class UnknownFile(NamedTuple):
    """A file whose family is not yet known."""

    name: str
    # The name of the folder that holds it.
    folder: str
    # As far as the strict profile, or a lone family's own, could read it. Else None.
    value: Any
    data: bytes
    # Absolute.
    path: str = ""

    @classmethod
    def at(cls, path: str, reading: Reading | None) -> "UnknownFile":
        """The file at an absolute path. Without a reading, only its name is known."""
        parent, _, name = path.rpartition("/")
        value, data = (reading.value, reading.data) if reading else (None, b"")
        # UTF-16 cannot be valid, but if the file is ours its author should hear why.
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            data = data.decode("utf-16", "replace").encode()
        return cls(name, parent.rpartition("/")[2], value, data, path)


# Whether a file that a walk has met, and that the family of this name claims, is to be checked.
WalkFilter = Callable[[UnknownFile, str], bool]


class Confidence(IntEnum):
    """How sure a family is of a file. The surest family gets it."""

    NONE = 0
    RESEMBLES = 1
    LIKELY_NAME = 2
    CONTENT = 3
    RESERVED_NAME = 4


class Secrets(NamedTuple):
    """How documents mark values that no output may show."""

    # The pointers of such values in any value at all, valid or not.
    find: Callable[[Any], Iterable[str]]
    # A regular expression. A file that cannot be parsed and matches it has no line shown.
    marker: bytes
    # Of a file that breaks its schema, where a slip may have parted a value from its mark: given
    # its lines, the numbers of those to hide as well.
    doubtful_lines: Callable[[list[bytes]], Iterable[int]] = lambda lines: ()


class Conventions(NamedTuple):
    """What the manifest's `conventions` module gives as `CONVENTIONS`: all that spans families."""

    # By family name. A family without one is known by its globs.
    recognisers: Mapping[str, Callable[[UnknownFile], Confidence]] = {}
    secrets: Secrets | None = None
    # From a catalog's JSON value to the names on offer. Raises `ToolError` if it is no catalog.
    read_catalog: Callable[[Any], frozenset[str]] | None = None
    # For a value of another format that passes for one of ours: the one finding that says so.
    # `validate` shows it in place of the structural faults, if it is one of them.
    lookalike: Callable[[Any], Finding | None] | None = None
    # Called once for each run, so that a filter may remember what it has seen of a folder.
    walk_filter: Callable[[], WalkFilter] | None = None
