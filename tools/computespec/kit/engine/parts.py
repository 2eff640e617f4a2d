"""How a piece of a specification is named, so that major versions stay apart."""

from typing import NamedTuple

FIRST_VERSION = "v1"


class Part(NamedTuple):
    """One major version of a family, or of prose that families share."""

    name: str
    version: str = FIRST_VERSION

    @classmethod
    def parse(cls, text: str) -> "Part":
        """Read `widget/v2`, or `widget` for its first version."""
        name, _, version = text.partition("/")
        return cls(name, version or FIRST_VERSION)

    @property
    def major(self) -> int:
        return int(self.version.removeprefix("v"))

    @property
    def key(self) -> str:
        """`widget/v1`, `widget/v2`."""
        return f"{self.name}/{self.version}"

    @property
    def label(self) -> str:
        """`widget`, `widget/v2`: a first version keeps its name when a second one comes."""
        return self.name if self.version == FIRST_VERSION else self.key

    @property
    def bundle_name(self) -> str:
        """Where a family's bundle is, in a repository, an export or an archive."""
        return f"schemas/dist/{self.key}/{self.name}.schema.json"

    def scoped(self, name: str) -> str:
        """An id or a code among those of all versions: `ERR_X` in v1, `v2/ERR_X` in v2."""
        return name if self.version == FIRST_VERSION else f"{self.version}/{name}"


def unscoped(name: str) -> str:
    """An id or a code as its own version's prose and diagnostics write it."""
    return name.rpartition("/")[2]
