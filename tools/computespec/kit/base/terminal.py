"""Colour and progress, shown only where a person is looking."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

Style = Literal["bold", "dim", "red", "green", "yellow"]
Paint = Callable[[str, Style], str]
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}


def plain(text: str, style: Style) -> str:
    return text


def painter(stream: TextIO) -> Paint:
    """A function that styles text, or leaves it be off a terminal and under `NO_COLOR`."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return plain
    return lambda text, style: f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


@contextmanager
def progress(total: int, unit: str, wanted: bool = True) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal's standard error. Call what it yields with each amount done."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", leave=False, file=sys.stderr) as bar:
        yield bar.update
