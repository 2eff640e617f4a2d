"""Chooses the rendering that `--format` names. JSON is the report itself."""

from computespec.kit.base.terminal import Paint, plain
from computespec.kit.conform.rendering.junit import junit
from computespec.kit.conform.rendering.markdown import markdown
from computespec.kit.conform.rendering.text import text_lines
from computespec.kit.conform.report import Report

_RENDERERS = {"junit": junit, "markdown": markdown}
# Besides text and JSON, which every command has.
FORMATS = tuple(_RENDERERS)


def render(report: Report, form: str, paint: Paint = plain) -> str:
    if form == "text":
        return "".join(f"{line}\n" for line in text_lines(report, paint))
    return _RENDERERS[form](report)
