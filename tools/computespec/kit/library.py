"""`load_schema`: how a program, and each command, gets anybody's schema."""

from typing import TYPE_CHECKING

from computespec.kit.engine.bare import BareSchema, SchemaSource, bare_family
from computespec.kit.schemas.sources import Resolve, sources_from

if TYPE_CHECKING:
    from computespec.kit.lint.findings import LintFinding


class Schema(BareSchema):
    """A JSON Schema of any draft, read once with all that it refers to."""

    def lint(self) -> "list[LintFinding]":
        """What is wrong with the schema itself: the findings of `computespec lint`."""
        from computespec.kit.lint.run import findings_of

        return findings_of(self.family)


def load_schema(
    source: SchemaSource,
    *,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
) -> Schema:
    """Read the schema at a path, at `path#/pointer`, or in a value. Nothing is fetched.

    The options are those of the commands. Raises `ToolError` if the schema cannot be used.
    """
    return Schema(
        bare_family(source, sources_from(dialect, resolve), formats=formats, library=True)
    )
