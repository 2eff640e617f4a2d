"""A family's ledger of mutants that change nothing for any document."""

from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.folders import corpus_folder
from computespec.kit.engine.specification import Family
from computespec.kit.reading.sources import read_source

# The share of a family's mutants that may be excused.
MOST_EXCUSED = 0.05


def excuses_path(family: Family) -> Path:
    return corpus_folder(family) / "excused-mutants.yaml"


def read_excuses(family: Family) -> dict[tuple[str, str], str]:
    """Read the ledger's reasons, keyed by the mutant's place and edit."""
    path = excuses_path(family)
    entries = read_source(path).get("excused") if path.exists() else []
    if not isinstance(entries, list):
        raise ToolError(f"{path}: must hold a list under `excused`")
    reasons = {}
    for position, entry in enumerate(entries):
        match entry:
            case {"at": str(at), "edits": [_, *_] as edits, "reason": str(reason)} if (
                reason.strip()
            ):
                reasons.update({(at, str(edit)): reason for edit in edits})
            case _:
                raise ToolError(
                    f"{path}: /excused/{position} needs `at`, a list of `edits` and a `reason`"
                )
    return reasons
