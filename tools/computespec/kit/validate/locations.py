"""A file's name as a CI service needs it, to place a finding in the repository."""

import os
from pathlib import Path


def in_checkout(file: str) -> Path:
    """Relative to GitHub's workspace or else to the working folder; absolute outside both."""
    path = Path(os.path.realpath(os.path.dirname(file)), os.path.basename(file))
    for top in (os.environ.get("GITHUB_WORKSPACE"), os.curdir):
        if top and path.is_relative_to(top := os.path.realpath(top)):
            return path.relative_to(top)
    return path
