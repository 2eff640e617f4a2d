"""Searches a package's README for the sites that it credits."""

import posixpath
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from computespec.compute.families.site_profile.patterns import compile_pattern
from computespec.rules import LONGEST_LINE, Root

README = "README.md"
LARGEST_README = 64 * 1024 * 1024
# Each search may read the whole text, so their number is bounded.
_MOST_MATCHES = 5


class Match(NamedTuple):
    line: int
    column: int
    # The line, unless it is too long to show.
    source: str | None


class Readme(NamedTuple):
    # Valid UTF-8 with LF line ends, or None if there is nothing to search.
    text: bytes | None
    fault: str | None = None

    def matches(self, pattern: str) -> Iterator[Match]:
        """The first few lines on which a match starts."""
        text, previous = self.text, 0
        if text is None:
            return
        for match in islice(compile_pattern(pattern).finditer(text), _MOST_MATCHES):
            start = match.start()
            line = text.count(b"\n", 0, start) + 1
            if line != previous:
                previous, opening = line, text.rfind(b"\n", 0, start) + 1
                source = text[opening : opening + LONGEST_LINE + 1].partition(b"\n")[0]
                column = len(text[opening:start].decode(errors="ignore")) + 1
                yield Match(line, column, source.decode() if len(source) <= LONGEST_LINE else None)


def load_readme(root: Root) -> Readme:
    path = posixpath.join(root.path, README)
    kind = root.tree.kind(path)
    if kind == "missing":
        return Readme(None)
    if kind != "file":
        what = {"link": "a symlink", "folder": "a folder"}.get(kind, "a special file")
        return Readme(None, f"it must be a regular file, not {what}")
    data = root.tree.read(path, LARGEST_README + 1)
    if len(data) > LARGEST_README:
        return Readme(None, f"it is larger than the limit of {LARGEST_README:,} bytes")
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    text = data.decode(encoding, "replace").encode()
    return Readme(text.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
