"""The conformance profiles: how many of the phases a validator runs."""

from typing import Literal

from computespec.kit.engine.results import Phase

Profile = Literal["parser", "structural", "offline"]
# Lowest first.
PROFILES: dict[Profile, tuple[Phase, ...]] = {
    "parser": ("parser",),
    "structural": ("parser", "structural"),
    "offline": ("parser", "structural", "semantic"),
}
