"""Judges each file by the schema that it names, in `$schema` or in a comment for an editor."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.bare import BareFamily, bare_family
from computespec.kit.engine.parsing import read_document
from computespec.kit.engine.results import Result
from computespec.kit.reading import ANY, Reading
from computespec.kit.reading.by_suffix import Syntax, syntax_of
from computespec.kit.schemas.sources import Sources
from computespec.kit.validate.bare import SchemaChecker, result_of

# As yaml-language-server, JetBrains' editors and Taplo write it.
_COMMENT = re.compile(
    r"[\ufeff \t]*+#(?:[ \t]*+(?:yaml-language-server[ \t]*:.*?)?\$schema[:=]|:schema[ \t])"
    r"[ \t]*+(\S+)"
)
_URL = re.compile(r"(?!file:)[A-Za-z][A-Za-z0-9+.-]+:")


class DeclaredChecker(SchemaChecker):
    def __init__(self, sources: Sources, formats: bool, syntax: Syntax | None) -> None:
        super().__init__([], syntax)
        self._sources = sources
        self._formats = formats
        # By address or path: the schema, or why it cannot be used.
        self._loaded: dict[str, BareFamily | str] = {}

    def judge(self, path: str, is_named: bool) -> list[Result]:
        syntax = syntax_of(path, self._syntax)
        reading = None
        if syntax != "jsonl":
            reading = read_document(DISK.read(path, ANY.largest + 1), path, syntax)
        if reading and reading.faults:
            # No schema is needed to say that it does not parse.
            if not (is_named or re.search(rb"[$:]schema\b", reading.data)):
                return []
            return [{**result_of(bare_family(True), path, reading), "family": None}]
        groups: dict[str, list[Reading]] = {}
        for address, document in _declarations(reading) if reading else ():
            groups.setdefault(address, []).append(document)
        if is_named and not groups:
            raise Unreadable(path, "names no schema, in `$schema` or a comment; give --schema")
        return [
            result_of(self._schema(address, path), path, first._replace(following=tuple(rest)))
            for address, (first, *rest) in groups.items()
        ]

    def _schema(self, address: str, path: str) -> BareFamily:
        location = address if _URL.match(address) else self._file(address, path)
        if location not in self._loaded:
            source = {"$ref": address} if _URL.match(address) else location
            try:
                family = bare_family(source, self._sources, formats=self._formats)
                self._loaded[location] = family
            except ToolError as error:
                self._loaded[location] = str(error).removeprefix("the schema: ")
        if isinstance(loaded := self._loaded[location], str):
            raise Unreadable(path, f"its schema {quote(address)} cannot be used: {loaded}")
        return loaded

    def _file(self, address: str, path: str) -> str:
        """The location of a schema that is named relative to its document."""
        name, mark, fragment = re.sub(r"\Afile:(?://)?", "", address).partition("#")
        file = os.path.relpath(os.path.join(os.path.dirname(path), unquote(name) or path))
        if "\0" in file or DISK.is_piped(file):
            raise Unreadable(path, f"its schema {quote(address)} is no file")
        try:
            allowed = [*self._sources.resolve, *self._sources.mirrors.values()]
            require_inside(file, named_by=path, allowed=allowed)
        except Unreadable as error:
            raise Unreadable(path, f"its schema {error}; name its folder with --resolve") from None
        return file + mark + fragment


def _declarations(reading: Reading) -> Iterator[tuple[str, Reading]]:
    """Each document with its schema: its own `$schema`, or else the one named last before it."""
    lines = reading.data.splitlines() if re.search(rb"#.*schema", reading.data) else []
    matches = (_COMMENT.match(line.decode(errors="replace")) for line in lines)
    comments = [(number, found[1]) for number, found in enumerate(matches, 1) if found]
    documents = [reading, *reading.following]
    named: list[str | None] = []
    for document in documents:
        own = document.value.get("$schema") if isinstance(document.value, dict) else None
        # A lone document's comment may stand anywhere.
        end = document.locate("", None).last_line if comments and reading.following else len(lines)
        above = []
        while comments and comments[0][0] <= end:
            above.append(comments.pop(0)[1])
        # As in the editors, a comment outweighs the key.
        named.append(above[0] if above else own if isinstance(own, str) else None)
    address = next(filter(None, named), None)
    for each, document in zip(named, documents, strict=True):
        if address := each or address:
            yield address, document._replace(data=reading.data, profile=reading.profile)
