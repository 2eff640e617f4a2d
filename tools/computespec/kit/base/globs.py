"""The one dialect of globs: `*`, `?`, `[a-z]` and `{a,b}` in a name, and `**` across folders."""

import os
import re
from collections.abc import Iterable
from functools import cache

from computespec.kit.base.errors import ToolError

_ABOVE = re.compile(r"\A(?:\.\./|/)+")


def fits(path: str, globs: Iterable[str]) -> bool:
    """Whether a path ends with what a glob describes. As in an editor, it may start anywhere."""
    globs = tuple(globs)
    return bool(globs) and expression(globs).match(_ABOVE.sub("", path)) is not None


def lies_within(path: str, globs: Iterable[str]) -> bool:
    """Whether a path fits a glob, or is beneath a folder that does."""
    return fits(path, _with_contents(tuple(globs)))


def telling_text(glob: str) -> str:
    """Text that is in every path that fits a glob, with which to rule most paths out cheaply."""
    plain = re.sub(r"\[.*\]|\{.*\}|\\.|/?\*\*/?", "*", _ABOVE.sub("", os.path.normpath(glob)))
    return max(re.split("[*?]", plain), key=len)


def expand(glob: str, folder: str = ".") -> list[str]:
    """The files and folders that a glob names when it starts at `folder`, relative to that."""
    from wcmatch.glob import glob as matching

    expression((glob,))
    return sorted(map(os.path.normpath, matching(glob, root_dir=folder, flags=_flags())))


def literal(text: str) -> str:
    """A glob that matches this text alone."""
    return re.sub(r"[*?\[\]{}\\]", r"\\\g<0>", text)


@cache
def _with_contents(globs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(glob + end for glob in map(os.path.normpath, globs) for end in ("", "/**"))


@cache
def expression(globs: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a path that `fits`, and that starts with neither `/` nor `../`."""
    from wcmatch.glob import translate

    anywhere = [f"**/{_ABOVE.sub('', os.path.normpath(glob))}" for glob in globs]
    try:
        return re.compile("|".join(translate(anywhere, flags=_flags())[0]))
    except Exception as error:
        # The library's exception for too many braces has no public name.
        raise ToolError(f"the glob {globs[0]!r} cannot be used: {error}") from None


def _flags() -> int:
    # Most runs match no glob, so they do not wait for the library to load.
    from wcmatch.glob import BRACE, CASE, DOTGLOB, FORCEUNIX, GLOBSTAR

    return BRACE | CASE | DOTGLOB | FORCEUNIX | GLOBSTAR
