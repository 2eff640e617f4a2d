"""A file's name as a CI service needs it, to place a finding in the repository."""

import os
from pathlib import Path


def in_checkout(file: str) -> Path:
    """Relative to GitHub's workspace or else to the working folder; absolute outside both.

    A service shows no lines for a symlink, so its target is named if that is in the checkout.
    """
    path = Path(os.path.realpath(os.path.dirname(file)), os.path.basename(file))
    for top in filter(None, (os.environ.get("GITHUB_WORKSPACE"), os.curdir)):
        top = os.path.realpath(top)
        for spelling in (Path(os.path.realpath(path)), path):
            if spelling.is_relative_to(top):
                return spelling.relative_to(top)
    return path
