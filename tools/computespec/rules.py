"""All that a specification's own Python needs.

from computespec.rules import Definition, Finding

def ends_after_it_starts(document):
    if document.value["end"] < document.value["start"]:
        yield Finding("EVENT-TIME-001", "/end", "the event ends before it starts")

DEFINITION = Definition(rules=(ends_after_it_starts,))
"""

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import LONGEST_LIST, counted, listed, nearest, quote, suggestion
from computespec.kit.base.trees import DISK, Tree, Unreadable
from computespec.kit.base.values import mapping_at, same_json
from computespec.kit.engine.definition import (
    Confidence,
    Conventions,
    Deferred,
    Definition,
    Document,
    Examiner,
    Finding,
    Rule,
    Secrets,
    UnknownFile,
    WalkFilter,
    needs_root,
)
from computespec.kit.engine.excerpts import LONGEST_LINE
from computespec.kit.engine.results import Diagnostic, Need
from computespec.kit.engine.root import Location, Root, read_file
from computespec.kit.reading import JSON, OPEN, STRICT, Reading
from computespec.kit.reading.numbers import unsafe_numbers
from computespec.kit.schemas.pattern_tokens import tokens as pattern_tokens

__all__ = [
    "DISK",
    "JSON",
    "LONGEST_LINE",
    "LONGEST_LIST",
    "OPEN",
    "STRICT",
    "Confidence",
    "Conventions",
    "Deferred",
    "Definition",
    "Diagnostic",
    "Document",
    "Examiner",
    "Finding",
    "Location",
    "Need",
    "Reading",
    "Root",
    "Rule",
    "Secrets",
    "ToolError",
    "Tree",
    "UnknownFile",
    "Unreadable",
    "WalkFilter",
    "counted",
    "listed",
    "mapping_at",
    "nearest",
    "needs_root",
    "pattern_tokens",
    "pointers",
    "quote",
    "read_file",
    "same_json",
    "suggestion",
    "unsafe_numbers",
]
