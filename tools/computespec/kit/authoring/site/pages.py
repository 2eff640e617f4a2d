"""What a page is, and the templates that fill one."""

from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from computespec.kit.base.text import counted

# Starts a link from the top of the site. The generator makes it relative to each page.
TOP = "~/"


class Page(NamedTuple):
    # Such as `docs/ci.html`.
    path: str
    title: str
    html: str
    searchable: bool = True
    # Its tables need the room that the table of contents would take.
    wide: bool = False
    # It is a front page, with no navigation beside it.
    bare: bool = False


class Templates:
    """Whatever is not `Markup` is escaped."""

    def __init__(self, **shared: Any) -> None:
        self._environment = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(shared, counted=counted)

    def fill(self, template: str, /, **values: Any) -> str:
        return self._environment.get_template(f"{template}.html").render(values)
