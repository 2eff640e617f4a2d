"""Chooses the rendering that `--format` names. JSON is the report itself."""

from computespec.base.terminal import Paint, plain
from computespec.conformance.rendering.text import text_lines
from computespec.conformance.report import Report

# Besides text and JSON, which every command has.
FORMATS: tuple[str, ...] = ()


def render(report: Report, form: str, paint: Paint = plain) -> str:
    return "".join(f"{line}\n" for line in text_lines(report, paint))
