"""All that a specification's own Python needs.

from computespec.rules import Definition, Finding

def ends_after_it_starts(document):
    if document.value["end"] < document.value["start"]:
        yield Finding("EVENT-TIME-001", "/end", "the event ends before it starts")

DEFINITION = Definition(rules=(ends_after_it_starts,))
"""

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, listed, nearest, quote, suggestion
from computespec.kit.base.values import same_json
from computespec.kit.engine.definition import (
    Confidence,
    Conventions,
    Deferred,
    Definition,
    Document,
    Finding,
    Rule,
    Secrets,
    UnknownFile,
    needs_root,
)
from computespec.kit.engine.root import Place, Root
from computespec.kit.reading import JSON, OPEN, STRICT

__all__ = [
    "JSON",
    "OPEN",
    "STRICT",
    "Confidence",
    "Conventions",
    "Deferred",
    "Definition",
    "Document",
    "Finding",
    "Place",
    "Root",
    "Rule",
    "Secrets",
    "ToolError",
    "UnknownFile",
    "counted",
    "listed",
    "nearest",
    "needs_root",
    "pointers",
    "quote",
    "same_json",
    "suggestion",
]
