"""A remark on a place in a repository. GitHub's annotations and SARIF logs are made from these."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from computespec.kit.base.trees import DISK

Level = Literal["error", "warning", "note"]


class Location(NamedTuple):
    # As the user spelt it. It may be `-` or a pipe.
    file: str
    line: int | None = None
    column: int | None = None
    # The text of the line, so that a viewer can mark it to its end.
    source: str | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def in_checkout(self) -> Path | None:
        """Relative to GitHub's workspace or else the working folder. None for a pipe.

        Outside both folders it is absolute. A service shows no lines for a symlink, so its target
        is named if that is in the checkout.
        """
        if DISK.is_piped(self.file):
            return None
        path = Path(os.path.realpath(os.path.dirname(self.file)), os.path.basename(self.file))
        for top in filter(None, (os.environ.get("GITHUB_WORKSPACE"), os.curdir)):
            top = os.path.realpath(top)
            for spelling in (Path(os.path.realpath(path)), path):
                if spelling.is_relative_to(top):
                    return spelling.relative_to(top)
        return path


class Rule(NamedTuple):
    """A kind of finding. All of its text is plain, but for `markdown`."""

    id: str
    summary: str
    details: str = ""
    markdown: str = ""
    url: str = ""
    level: Level | None = None


class Annotation(NamedTuple):
    level: Level
    # The heading that GitHub shows.
    title: str
    message: str
    location: Location | None = None
    # None for a remark on the run itself, such as a file that could not be read.
    rule: Rule | None = None
    # Further lines of the message.
    details: Sequence[str] = ()
    # Other places that matter, each with a few words.
    related: Sequence[tuple[Location, str]] = ()
    # The reason for which the user has accepted this finding.
    accepted: str | None = None
    # Facts for programs that read SARIF.
    properties: Mapping[str, Any] | None = None
