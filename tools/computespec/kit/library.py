"""`load_schema`: how a program, and each command, gets anybody's schema."""

from computespec.kit.engine.bare import BareSchema, SchemaSource, bare_family
from computespec.kit.schemas.references import Resolve, sources_from


class Schema(BareSchema):
    """A JSON Schema of any draft, read once with all that it refers to."""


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
