"""Chooses the rendering that `--format` names. JSON is the report itself."""

from computespec.base.terminal import Paint, plain
from computespec.conformance.rendering.junit import junit
from computespec.conformance.rendering.markdown import markdown
from computespec.conformance.rendering.text import text_lines
from computespec.conformance.report import Report

_RENDERERS = {"junit": junit, "markdown": markdown}
# Besides text and JSON, which every command has.
FORMATS = tuple(_RENDERERS)


def render(report: Report, form: str, paint: Paint = plain) -> str:
    if form == "text":
        return "".join(f"{line}\n" for line in text_lines(report, paint))
    return _RENDERERS[form](report)
