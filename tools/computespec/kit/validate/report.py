"""What `validate` returns, in the shape that `--format json` prints."""

from typing import NotRequired, TypedDict

from computespec.kit.engine.results import Result


class Notice(TypedDict):
    file: str
    message: str


class Unchecked(TypedDict):
    requirement: str
    codes: list[str]


class Capability(TypedDict):
    """Which capability rules of the families seen a catalog could decide."""

    checked: list[str]
    unchecked: list[Unchecked]


class PassedOver(TypedDict):
    """What a walk met and did not check."""

    # Files with a document's suffix, that are of no family or not of the one asked for.
    others: int
    # Such files, and folders, that git ignores.
    ignored: int


class Validation(TypedDict):
    results: list[Result]
    # Files that should have been checked and could not be.
    errors: list[Notice]
    # Files that look like documents and were left unread on purpose.
    skipped: list[Notice]
    passedOver: NotRequired[PassedOver]
    capability: NotRequired[Capability]
