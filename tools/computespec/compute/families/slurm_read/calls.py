"""Picks out the records that a rule is about."""

from typing import Any

from computespec.rules import Document


def answer_to(document: Document, *actions: str) -> dict[str, Any] | None:
    """The answer, if the record is an answered `slurm_read` call of one of these actions."""
    call = document.value
    if "answer" not in call or call.get("tool", "slurm_read") != "slurm_read":
        return None
    return call["answer"] if call["arguments"]["action"] in actions else None
