"""Checks the links and anchors of a built site."""

import re
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

# A site's text is escaped, so every `<` opens a tag. A real parser is slow on 20 MB.
_TAG = re.compile(r"<(\w+)( [^<>]*)>")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')


class Parsed:
    def __init__(self, path):
        self.ids, self.links, self.loads, self.handlers = [], set(), set(), []
        for tag, attributes in _TAG.findall(path.read_text(encoding="utf-8")):
            found = [] if 'rel="canonical"' in attributes else _ATTRIBUTE.findall(attributes)
            for name, value in found:
                if name == "id":
                    self.ids.append(unescape(value))
                elif name in ("href", "src", "srcset", "data", "poster"):
                    (self.links if tag == "a" else self.loads).add(unescape(value))
                elif name.startswith("on"):
                    self.handlers.append(name)


def parse_all(folder):
    return {path: Parsed(path) for path in folder.rglob("*.html")}


def faults(folder, pages):
    @cache
    def file_at(parent, address):
        target = (parent / unquote(address)).resolve()
        return target if target.is_file() and target.is_relative_to(folder) else None

    anchors = {path: set(page.ids) for path, page in pages.items()}
    for path, page in pages.items():
        for address in page.links | page.loads:
            parts = urlsplit(address)
            if parts.scheme or parts.netloc:
                if address in page.loads or parts.scheme not in ("https", "http", "mailto"):
                    yield f"{path.name}: outside {address}"
                continue
            target = file_at(path.parent, parts.path) if parts.path else path
            if target is None:
                yield f"{path.name}: no file {address}"
            elif parts.fragment and unquote(parts.fragment) not in anchors[target]:
                yield f"{path.name}: no anchor {address}"
        if len(anchors[path]) < len(page.ids) or page.handlers:
            yield f"{path.name}: a repeated id or an event handler"
