"""The shape of `spec/<part>/<version>/index.json`, which is generated from the prose beside it."""

from typing import Literal, NotRequired, TypedDict

from computespec.kit.engine.results import Phase


class DiagnosticTemplate(TypedDict):
    """The code and place of a diagnostic that a breach of a requirement gives."""

    code: str
    # A template in which `{name}` is one segment, or None where the prose describes the place.
    pointer: str | None


class Requirement(TypedDict):
    id: str
    kind: Literal["rule", "permission", "capability", "duty"]
    phase: Phase | None
    reports: list[DiagnosticTemplate]
    # Markdown, as written.
    sentence: str
    note: str | None
    # Such as `spec/widget/v1/spec.md#sizes`.
    clause: str


class Code(TypedDict):
    code: str
    phase: Phase
    meaning: str
    # What the author of a document does about it.
    remedy: NotRequired[str]


class Clause(TypedDict):
    anchor: str
    # With its number, such as `4.3 Sizes`.
    title: str


class Index(TypedDict):
    part: str
    version: str
    # The full version, such as `1.0.0`.
    release: str
    title: str
    clauses: list[Clause]
    codes: list[Code]
    requirements: list[Requirement]
