"""Reads a report back from the JSON that `conform` printed."""

import json
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.text import quote
from computespec.kit.conform.report import Report, summarise
from computespec.kit.conform.validators import messages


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
