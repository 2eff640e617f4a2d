"""Which files of a folder are schemas."""

import os
import re
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.reading.folders import Walker

# In the text and not the value, so that a schema which does not parse is reported.
_NAMES_A_DRAFT = re.compile(rb"""\$schema["']?\s*[:=]\s*["']?https?:\\?/\\?/json-schema\.org""")


def schemas_in(folder: str) -> tuple[list[str], int]:
    """The files that name a draft or are called `*.schema.*`, and how many others there are."""
    paths = [os.path.normpath(os.path.join(folder, each.name)) for each in Walker().walk(folder)]
    found = [path for path in paths if _is_schema(path)]
    if not found:
        raise ToolError(f"{folder}: holds no file that names a draft in $schema; name the files")
    return found, len(paths) - len(found)


def _is_schema(path: str) -> bool:
    if ".schema." in f".{os.path.basename(path)}":
        return True
    try:
        return _NAMES_A_DRAFT.search(read_bytes(Path(path)).replace(b"\0", b"")) is not None
    except ToolError:
        # Examining it will say why it cannot be read.
        return True
