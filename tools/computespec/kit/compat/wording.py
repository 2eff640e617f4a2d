"""One sentence on how a witness fails a keyword of the new schema."""

from decimal import Decimal
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, counted, quote, spell_json
from computespec.kit.schemas.loading import LoadedSchema

_LONGEST = 60


def complaint(new: LoadedSchema, keyword_at: str, at: str, value: Any) -> str:
    """`value` is what the witness holds at `at`."""
    argument, segments = pointers.resolve(new.root, keyword_at), pointers.split(keyword_at)
    where = at or "the document"
    if not segments:
        return "the new schema rejects this document"
    if argument is False:
        return f"{where} is no longer allowed"
    if segments[-2:-1] == ["required"] and isinstance(argument, str):
        return f"{where} now needs the field {quote(argument)}"
    if segments[-2:-1] == ["dependentRequired"]:
        return (
            f"{where} has {quote(segments[-1])}, which now needs {brief_json(argument)} beside it"
        )
    shown = brief_json(value)
    if isinstance(value, str) and len(value) > _LONGEST:
        shown = f"a string of {counted(len(value), 'character')}"
    elif isinstance(value, list | dict) and len(spell_json(value)) > _LONGEST:
        size = counted(len(value), "entry", "entries")
        shown = f"{quote(value)} of {size}"
    keyword = segments[-1]
    if keyword in ("type", "const", "format") or type(argument) in (int, float, Decimal):
        keyword += f" {brief_json(argument)}"
    return f"{where} is {shown}, which fails {keyword}"
