"""The output folder: a new site replaces the old one in one step, and no other file is touched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.staging import staged_folder

# Lists the files of the site, so that the next build can tell them from the user's.
_RECORD = ".computespec-site"
# Every page that this command writes loads it.
_MARK_OF_A_PAGE = b'assets/search-box.js"'


def require_usable(output: Path) -> None:
    """Refuse a folder that is in use for something else. A host's own files may be there."""
    if output.exists() and not output.is_dir():
        raise ToolError(f"{output}: is not a folder")
    names = os.listdir(output) if output.exists() else []
    if _RECORD not in names and any(name[0] != "." and name != "CNAME" for name in names):
        raise ToolError(f"{output}: holds other files and no site; name a new or empty folder")


@contextmanager
def replacing_site(output: Path) -> Iterator[Path]:
    """Yield an empty folder to build in. If the block ends well, that becomes the site."""
    record = output / _RECORD
    recorded = os.fsdecode(read_bytes(record)).splitlines() if record.is_file() else []
    # Release 0.1.0 left the record empty. Its pages go all the same: one may show a private file.
    is_unlisted = record.is_file() and not recorded
    with staged_folder(output, _pages_in(output) if is_unlisted else recorded) as folder:
        yield folder
        names = _files_in(folder)
        for name in set() if is_unlisted else set(names) - set(recorded):
            if os.path.lexists(output / name):
                raise ToolError(f"{output / name}: is yours, and the site has a file of that name")
        (folder / _RECORD).write_bytes(os.fsencode("".join(f"{name}\n" for name in names)))


def _files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _pages_in(output: Path) -> list[str]:
    names = (name for name in _files_in(output) if name.endswith(".html"))
    pages = [name for name in names if _MARK_OF_A_PAGE in read_bytes(output / name)]
    return [*pages, "search/search_index.json"]
