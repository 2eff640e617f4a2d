"""Accidents of pasting, merging and downloading, which a parser meets as a puzzling fault."""

import re

from computespec.kit.reading.decoding import Lines

_NO_COMMENT = "which is not a comment in JSON, YAML or TOML"
_NO_BREAK_SPACE = "line {} has a no-break space (U+00A0) where a plain space belongs"
# Looked for on the fault's line and before it.
_ACCIDENTS = {
    r"\A\s*+```": "line {} is a Markdown code fence, which is no part of the document",
    r"\A\s*+<(?i:!doctype html|html)": "line {} starts a web page, saved in place of the file",
    r"\Aversion https://git-lfs": "line {} is a Git LFS pointer; `git lfs pull` brings the file",
    r"^[ \t]*+//": f'line {{}} starts with "//", {_NO_COMMENT}',
    r"^<{7} ": "line {} starts a merge conflict that is not resolved",
    r"""^ *+(?:- )?(?:-|["']?[-\w./]++["']?:|)\xa0""": _NO_BREAK_SPACE,
}
# These are harmless within text, so they count only at the fault itself.
_LOOKALIKES = {
    "//": f'line {{}} has "//", {_NO_COMMENT}',
    "\xa0": _NO_BREAK_SPACE,
    **dict.fromkeys(
        "\u2018\u2019\u201c\u201d\u201e", "line {} has a curly quote; use a straight one"
    ),
}


def with_hint(
    message: str, text: str, offset: int, lines: Lines, *, has_comments: bool = False
) -> str:
    """Adds the accident that most likely caused the fault at `offset`, if there is one."""
    end = text.find("\n", offset)
    for pattern, hint in _ACCIDENTS.items():
        if has_comments and "//" in hint:
            continue
        if found := re.search(pattern, text if end < 0 else text[:end], re.MULTILINE):
            line, _ = lines.place(found.end() - 1)
            return f"{message}; {hint.format(line)}"
    for start, hint in _LOOKALIKES.items():
        if text.startswith(start, offset):
            return f"{message}; {hint.format(lines.place(offset)[0])}"
    return message
