"""A schema on its own, as a specification of one family with no prose and no rules."""

import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, listed, quote, spell_json
from computespec.kit.base.trees import DISK
from computespec.kit.engine import parsing
from computespec.kit.engine.bare_rules import BareSpecification
from computespec.kit.engine.definition import Confidence, Conventions
from computespec.kit.engine.manifest import FAMILY_NAME
from computespec.kit.engine.parts import Part
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic, SchemaPlace
from computespec.kit.engine.specification import Family
from computespec.kit.reading import ANY, Reading, Span
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.documents import FlawError, Origin, SchemaDocument
from computespec.kit.schemas.first_engine import unknown_formats
from computespec.kit.schemas.flaws import pattern_flaws
from computespec.kit.schemas.kubernetes import LIST_KEYS, UNIQUE_BY, as_served
from computespec.kit.schemas.loading import LoadedSchema, Sources, load_document
from computespec.kit.schemas.recognition import definitions, judges, require_schema
from computespec.kit.schemas.sources import read_document, split_location
from computespec.kit.schemas.subschemas import APPLICATORS

_EACH_NAME = "{name}"
# A path, `path#/pointer`, or the schema itself.
SchemaSource = str | os.PathLike[str] | dict[str, Any] | bool


class BareSchema:
    """The part of the public `Schema` that judges values, which is all that most layers need."""

    def __init__(self, family: "BareFamily") -> None:
        self.family = family
        self._engine_accepts: Callable[[Any], bool] = (
            self._refuse if family.is_library else family.schema.engine.quickest
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.family.location}>"

    def _refuse(self, value: Any) -> bool:
        raise self.family.library_error()

    def is_valid(self, value: Any) -> bool:
        """Whether the schema accepts a JSON value."""
        try:
            return self._engine_accepts(value)
        except ValueError:
            return self.family.schema.accepts(value)

    def errors(self, value: Any) -> list[Diagnostic]:
        """The errors that `validate` would give. A value has no text, so each is on line 1."""
        # Not through `is_valid`: on a small value, a second call costs as much as the verdict.
        try:
            if self._engine_accepts(value):
                return []
        except ValueError:
            pass
        reading = Reading(b"", ANY, (), value, True, lambda pointer, key: Span(1, 1, 1))
        found = examine(self.family, DISK, "", reading=reading).result["diagnostics"]
        return [each for each in found if each["severity"] == "error"]


def family_of(schema: BareSchema | SchemaSource, *, library: bool = False) -> "BareFamily":
    """The family of a `Schema`, or of a source. Only with `library` may it be definitions alone."""
    family = schema.family if isinstance(schema, BareSchema) else bare_family(schema, library=True)
    if family.is_library and not library:
        raise family.library_error()
    return family


def bare_family(
    source: SchemaSource,
    sources: Sources | None = None,
    *,
    formats: bool = False,
    library: bool = False,
) -> "BareFamily":
    """Load a schema that has to be whole, since it is to judge documents."""
    sources = sources or Sources()
    if isinstance(source, str | os.PathLike):
        location = os.fspath(source)
        if location.startswith(("http://", "https://")):
            raise ToolError(f"{location}: nothing is fetched; save the schema, and name the file")
        path, fragment = split_location(location)
        document = read_document(path, sources)
    else:
        try:
            spell_json(source)
        except (TypeError, ValueError, RecursionError) as error:
            raise ToolError(f"the schema is not JSON: {error}") from None
        path, fragment, document = "schema", "", SchemaDocument("the schema", source)
    family = _family_at(document, path, fragment, sources, formats)
    if family.is_library and not library:
        raise family.library_error()
    return family


def _family_at(
    document: SchemaDocument, path: str, fragment: str, sources: Sources, formats: bool
) -> "BareFamily":
    if not fragment:
        require_schema(Origin(document))
    # `{name}` stands for each definition, and is left to whoever has their tests.
    is_template = fragment.endswith(_EACH_NAME)
    loaded = load_document(document, "" if is_template else fragment, sources)
    if not is_template:
        require_schema(loaded.origin(), to_judge=True)
    if loaded.unresolved:
        first = next(iter(loaded.unresolved.values()))
        others = len({each.address.partition("#")[0] for each in loaded.unresolved.values()}) - 1
        more = f" (and {counted(others, 'other document')})" if others else ""
        raise first.origin.error(
            f"the reference to {quote(first.address)}{more} is unresolved; nothing is fetched, "
            "so give --resolve a file with that $id"
        )
    return BareFamily(loaded, path, fragment, _family_name(path), formats, sources)


class BareFamily(Family):
    has_prose = False

    def __init__(
        self,
        loaded: LoadedSchema,
        path: str,
        fragment: str,
        name: str,
        formats: bool,
        sources: Sources | None = None,
    ) -> None:
        super().__init__(BareSpecification(Path(path).absolute().parent, name), Part(name))
        self.specification.families = [self]
        # A schema has no way to know its documents, so it is sure of no file and takes any.
        self.specification.conventions = Conventions(
            recognisers={name: lambda file: Confidence.RESEMBLES},
            walk_filter=lambda: lambda file, family: not self.is_made_from(file.path),
        )
        self.profile = ANY
        self.asserts_formats = formats = formats or loaded.draft.asserts_formats
        self.loaded = loaded
        self.path = path
        self.fragment = fragment
        self.sources = sources or Sources()
        root = {"allOf": [loaded.root]} if isinstance(loaded.root, bool) else loaded.root
        if loaded.is_kubernetes:
            root = as_served(root)
        try:
            self.schema = CompiledSchema(root, formats=formats)
        except ToolError as error:
            for _, _, flaw in pattern_flaws(loaded):
                raise FlawError(flaw) from None
            raise loaded.origin().error(str(error)) from None

    def at(self, fragment: str) -> "BareFamily":
        """Another schema of the same file, which is not read again."""
        document = self.loaded.documents[0]
        return _family_at(document, self.path, fragment, self.sources, self.asserts_formats)

    @cached_property
    def is_library(self) -> bool:
        """Whether it has definitions, and nothing of its own that judges a value."""
        return not judges(self.loaded.root) and any(definitions(self.loaded.origin()))

    def library_error(self) -> ToolError:
        example = quote(f"{self.path}#{next(definitions(self.loaded.origin())).pointer}")
        problem = "has only definitions, so it would accept every document"
        return ToolError(f"{self.loaded.origin().file}: {problem}; pick one, as in {example}")

    def named(self, name: str) -> "BareFamily":
        """The same schema under another family name."""
        return BareFamily(
            self.loaded,
            self.path,
            self.fragment,
            _family_name(name),
            self.asserts_formats,
            self.sources,
        )

    @property
    def location(self) -> str:
        return self.path + (f"#{self.fragment}" if self.fragment else "")

    @property
    def bundle_path(self) -> Path:
        return Path(os.path.abspath(self.path) + (f"#{self.fragment}" if self.fragment else ""))

    @property
    def notes(self) -> list[str]:
        """What its user should hear, though the schema can be used."""
        notes = self.loaded.notes
        if self.loaded.origin().value and not (judges(self.loaded.root) or self.is_library):
            notes.append(
                f"{self.path}: has no keyword that judges a value, so every document passes"
            )
        if self.asserts_formats and (names := unknown_formats(self.loaded.root)):
            shown = listed(map(quote, names), "and")
            notes.append(
                f"{self.path}: only JSON Schema's own formats are checked, and not {shown}"
            )
        return notes

    def place_of(self, keyword: str) -> SchemaPlace:
        keyword = keyword.replace(UNIQUE_BY, LIST_KEYS)
        origin = self.loaded.origin("" if isinstance(self.loaded.root, bool) else keyword)
        span = origin.span
        is_bare_false = origin.value is False and origin.last_segment not in APPLICATORS | {"const"}
        return SchemaPlace(
            file=origin.file,
            pointer=origin.pointer,
            keyword="false" if is_bare_false else origin.last_segment,
            line=span.line if span else None,
            column=span.column if span else None,
        )

    def is_made_from(self, path: str) -> bool:
        """Whether a file is the schema itself, or one that it refers to."""
        return os.path.abspath(path) in self.files

    @cached_property
    def files(self) -> set[str]:
        """The absolute paths of those files, with links resolved and without."""
        paths = [each.path for each in self.loaded.documents if each.path]
        return {spell(path) for path in paths for spell in (os.path.abspath, os.path.realpath)}

    def parse(self, data: bytes, path: str) -> Reading:
        return parsing.read_document(data, path)


def _family_name(path: str) -> str:
    """Name a family after its file: `Work_Order.schema.json` gives `work-order`."""
    stem = re.sub(r"(?:\.schema)?\.(?:json|ya?ml)$", "", os.path.basename(path).lower())
    name = "-".join(re.findall("[a-z0-9]+", stem))
    return name if FAMILY_NAME.fullmatch(name) else "schema"
