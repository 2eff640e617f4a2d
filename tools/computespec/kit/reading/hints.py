"""Accidents of pasting and merging, which the parser meets only as a puzzling fault nearby."""

import re

from computespec.kit.reading.source import Lines

_ACCIDENTS = {
    r"\A\s*+```": "line {} is a Markdown code fence, which is no part of the document",
    r"^[ \t]*+//": 'line {} starts with "//", which is not a comment in JSON or YAML',
    r"^<{7} ": "line {} starts a merge conflict that is not resolved",
    r"""^ *+(?:- )?(?:-|["']?[-\w./]++["']?:|)\xa0""": "line {} has a no-break space (U+00A0) "
    "where a plain space belongs",
}


def with_hint(message: str, text: str, offset: int, lines: Lines) -> str:
    """Adds an accident that lies on the fault's line or before it."""
    end = text.find("\n", offset)
    for pattern, hint in _ACCIDENTS.items():
        if found := re.search(pattern, text if end < 0 else text[:end], re.MULTILINE):
            line, _ = lines.place(found.end() - 1)
            return f"{message}; {hint.format(line)}"
    return message
