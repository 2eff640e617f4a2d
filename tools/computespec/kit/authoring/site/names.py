"""Which major version an id or a code belongs to, given where it is written."""

from computespec.kit.engine.parts import Part, unscoped
from computespec.kit.engine.specification import Specification


class Names:
    """A scoped name is `ERR_X` in v1 and `v2/ERR_X` in v2."""

    def __init__(self, specification: Specification) -> None:
        self._families = {family.part: family for family in specification.families}
        self._versions: dict[str, dict[str, str]] = {}
        for part in sorted(specification.parts, key=lambda part: part.major):
            index = specification.index(*part)
            codes = [each["code"] for each in index["codes"]]
            for name in codes + [each["id"] for each in index["requirements"]]:
                self._versions.setdefault(name, {})[part.version] = part.scoped(name)

    def versions(self, name: str) -> dict[str, str]:
        """The scoped name in each version that declares this one, oldest first."""
        return self._versions.get(unscoped(name), {})

    def scoped(self, written: str, part: Part | None) -> str | None:
        """A bare name is of the version that binds `part`, or else the oldest that has it."""
        versions = self.versions(written)
        if stated := written.rpartition("/")[0]:
            return versions.get(stated)
        if part:
            own = self._families.get(part, part).scoped(written)
            if own in versions.values():
                return own
        return next(iter(versions.values()), None)
