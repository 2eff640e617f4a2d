"""What stands in for prose under a bare schema: a rule and a code for each kind of fault."""

from functools import cached_property
from pathlib import Path
from typing import get_args

from computespec.kit.engine.index import Code, DiagnosticTemplate, Index, Requirement
from computespec.kit.engine.manifest import MANIFEST, Manifest, ShapeFault
from computespec.kit.engine.parts import Part
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.by_suffix import SUFFIXES

_CORE = Part("core")
# By kind of fault. The codes are those that `init` writes, so they outlast the move to prose.
_FAULTS = {
    "parser": ("ERR_UNREADABLE", "A file must be well-formed in the syntax that its name gives."),
    "duplicate-key": ("ERR_REPEATED_KEY", "A mapping must not have the same key twice."),
    "wrong-value": ("ERR_BAD_VALUE", "A value must meet the schema's constraints on it."),
    "wrong-type": ("ERR_BAD_VALUE", "A value must have the type that the schema gives it."),
    "missing-field": ("ERR_FIELD_ABSENT", "A mapping must have each field that is required."),
    "unknown-field": ("ERR_FIELD_UNLISTED", "A closed mapping must have only the listed fields."),
}
_WARNINGS = {
    "deprecated": ("WARN_DEPRECATED", "A document should use nothing that is deprecated."),
    "dropped-field": ("WARN_FIELD_DROPPED", "A resource should have only fields that its CRD has."),
}


class BareSpecification(Specification):
    def __init__(self, root: Path, name: str) -> None:
        family = {"globs": [f"*{suffix}" for suffix in SUFFIXES]}
        faults = {kind: kind for kind in _FAULTS}
        table = {"name": name, "schema-id": name, "faults": faults, "families": {name: family}}
        self.root = root
        self.manifest = Manifest(root / MANIFEST, table)

    @cached_property
    def parts(self) -> list[Part]:
        return [_CORE, Part(self.name)]

    def index(self, name: str, version: str) -> Index:
        index = Index(
            part=name,
            version=version,
            release=version,
            title=name,
            clauses=[],
            codes=[],
            requirements=[],
        )
        for kind, (code, sentence) in (_FAULTS | _WARNINGS).items() if name == _CORE.name else ():
            phase: Phase = "structural" if kind in (*get_args(ShapeFault), *_WARNINGS) else "parser"
            index["codes"].append(Code(code=code, phase=phase, meaning=sentence))
            index["requirements"].append(
                Requirement(
                    id=kind,
                    kind="rule",
                    phase=phase,
                    reports=[DiagnosticTemplate(code=code, pointer=None)],
                    sentence=sentence,
                    note=None,
                    clause="",
                )
            )
        return index
