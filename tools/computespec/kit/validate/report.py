"""What `validate` returns, in the shape that `--format json` prints."""

from typing import NotRequired, TypedDict

from computespec.kit.engine.results import Result


class Notice(TypedDict):
    file: str
    message: str


class UndecidedRule(TypedDict):
    requirement: str
    codes: list[str]


class Capability(TypedDict):
    """Which capability rules of the families seen a catalog could decide."""

    checked: list[str]
    unchecked: list[UndecidedRule]


class PassedOver(TypedDict):
    """What a walk met and did not check."""

    # Files of no family, or not of the one asked for. Under a specification, only those with a
    # document's suffix.
    others: int
    # Such files, and folders, that git ignores.
    ignored: int
    # Links to folders, and folders of other people's files such as `node_modules`.
    folders: NotRequired[int]
    # The files and folders that `exclude` left out.
    excluded: NotRequired[int]


class Validation(TypedDict):
    results: list[Result]
    # Files that should have been checked and could not be.
    errors: list[Notice]
    # Files that look like documents and were left unread on purpose.
    skipped: list[Notice]
    passedOver: NotRequired[PassedOver]
    capability: NotRequired[Capability]
