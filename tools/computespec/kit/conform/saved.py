"""Reads a report back from the JSON that `conform` printed."""

import json
from pathlib import Path

from computespec.base.errors import ToolError
from computespec.base.files import read_json
from computespec.base.text import quote
from computespec.conformance import messages
from computespec.conformance.report import Report, summarise


def load_report(path: Path) -> Report:
    value = read_json(path)
    if isinstance(value, dict) and "error" in value and "cases" not in value:
        raise ToolError(f"{path}: holds no result, as that run ended with {quote(value['error'])}")
    try:
        # Half of a surrogate pair, as in an undecodable file name, cannot be checked.
        report: Report = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        messages.check(report, "conform", part="tool")
    except RecursionError:
        raise ToolError(f"{path}: nested too deeply") from None
    except messages.Malformed as flaw:
        raise ToolError(f"{path}: not what `conform --format json` prints: it {flaw}") from None
    if not summarise(report["cases"]).items() <= report["summary"].items():
        raise ToolError(f"{path}: its summary does not add up to its cases")
    return report
