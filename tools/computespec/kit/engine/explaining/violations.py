"""One keyword that a value breaks."""

from typing import Any, NamedTuple

from computespec.kit.schemas.compiled import Application


class Violation(NamedTuple):
    at: Application
    # `false` for a subschema that admits nothing, and `name` for a badly named key. Keywords that
    # find the same fault share one word, such as `required` for `dependentRequired` too.
    keyword: str
    # The key that is missing, unknown, forbidden or badly named.
    key: str | None = None
    # For a badly named key, what its name breaks.
    cause: "Violation | None" = None
    # The keyword in the schema, where that is not `keyword`.
    written: str | None = None
    # Another key that is there, and that needs the missing one or rules the unknown one out.
    other_key: str | None = None
    # Of a union that no branch fits best: for each, all that it would take. This one is the first.
    options: tuple[tuple["Violation", ...], ...] = ()
    # The pointer of that union.
    union: str | None = None

    @property
    def node(self) -> dict[str, Any]:
        return self.at.node if isinstance(self.at.node, dict) else {}

    @property
    def location(self) -> str:
        """The pointer of the keyword in the schema."""
        if self.union is not None:
            return self.union
        if self.cause:
            return self.cause.location
        written = self.written or self.keyword
        return self.at.location + (f"/{written}" if written in self.node else "")

    @property
    def choices(self) -> list[Any] | None:
        """The values that would do, if it is an `enum` or a `const`."""
        if self.keyword == "const":
            return [self.node["const"]]
        return self.node["enum"] if self.keyword == "enum" else None

    @property
    def alternatives(self) -> tuple[tuple["Violation", ...], ...]:
        return self.options or ((self,),)
