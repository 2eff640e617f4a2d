"""HTML and SVG, filled in from Jinja templates. Whatever is not `Markup` is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from computespec.kit.base.output.workflow import inert_xml
from computespec.kit.base.text import counted, printable


class Templates:
    """The templates of one folder. Each of them can use the `shared` values.

    With `spell_out`, controls and direction marks are shown as escapes, for text that is evidence.
    """

    def __init__(self, folder: Path, /, *, spell_out: bool = False, **shared: Any) -> None:
        self._environment = Environment(
            loader=FileSystemLoader(folder),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=_spelt_out if spell_out else None,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(shared, counted=counted, printable=printable)
        self._environment.filters["figure"] = "{:,}".format

    def fill(self, template: str, /, **values: Any) -> str:
        return inert_xml(self._environment.get_template(template).render(values))


def _spelt_out(value: Any) -> Any:
    return printable(value) if type(value) is str else value
