"""The terms that prose defines, and the types that a table's Type column names with them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from computespec.kit.authoring.agreement.facts import (
    KEY_WORD,
    TYPE_WORDS,
    Fact,
    facts_in,
)
from computespec.kit.authoring.agreement.objects import ANY_TYPE
from computespec.kit.authoring.prose import CODE_SPAN, ID, Prose

_BOLD = re.compile(r"\*\*([A-Za-z][A-Za-z0-9 -]*)\*\*")
_LINK = re.compile(r"\[([^]]*)\]\([^)]*\)")
_TERM_TABLES = (["Type", "Is"], ["Term", "Is"])
# What a Type column may mean by a word that the prose does not define.
_SYNONYMS = {"bool": "boolean", "int": "integer", "dict": "map", "dictionary": "map"}
_SYNONYMS |= dict.fromkeys(("float", "double", "decimal"), "number")
_SYNONYMS |= dict.fromkeys(("str", "text", "url", "uri", "uuid", "date", "date-time"), "string")
_ANY = ("any", "anything", "any type")


class StatedType(NamedTuple):
    types: frozenset[str]
    # The nouns that it was written with, in the singular.
    nouns: list[str]
    # Of a list's items or a map's values, where they are given.
    members: "StatedType | None" = None
    # A term such as "node", which says no more than that the value has fields.
    names_an_object: bool = False


class Terms:
    """A term is defined in bold, by the rest of its sentence, or in a `Type | Is` table."""

    def __init__(self, texts: list[Prose], cited: list[Prose]) -> None:
        """The first of `texts` to define a term wins. `cited` lends only its requirements."""
        self._definitions: dict[str, tuple[str, str]] = {}
        for text in texts:
            for term, definition, line in _definitions_in(text):
                self._definitions.setdefault(term, (definition, f"{text.path}:{line}"))
        for text in (*texts, *cited):
            for each in (e for e in text.index["requirements"] if e["phase"] == "structural"):
                place = f"{text.path}:{text.lines[each['id']]}"
                self._definitions.setdefault(each["id"], (each["sentence"], place))

    def facts_behind(self, sentence: str) -> Iterator[Fact]:
        """What "a slug", "slugs" or a cited requirement's id brings into a sentence."""
        words = _LINK.sub(r"\1", CODE_SPAN.sub("_", sentence))
        # Before a MUST or after a MUST NOT, a term only says what is being talked about.
        if parts := KEY_WORD.split(words)[1:]:
            words = " ".join(
                each for no, each in zip(parts[::2], parts[1::2], strict=True) if not no
            )
        for term in (each for each in self._definitions if each in words):
            uses = term if re.fullmatch(ID, term) else rf"(?i:an? {term}|{term}s)"
            if re.search(rf"(?<![\w*-]){uses}(?![\w*-])", words):
                yield from self._facts_of(term)

    def facts_of_type(self, stated: StatedType | None) -> Iterator[Fact]:
        while stated:
            yield from (fact for noun in stated.nouns for fact in self._facts_of(noun))
            stated = stated.members

    def _facts_of(self, term: str) -> Iterator[Fact]:
        if term in self._definitions and term not in TYPE_WORDS:
            facts = facts_in(*self._definitions[term])
            yield from (fact for fact in facts if fact.kind in ("pattern", "bound"))

    def type_named(self, text: str, within: tuple[str, ...] = ()) -> StatedType | None:
        """Read `string or null`, `map of nodes` or `integer, 1 to 9`. None if a noun is unknown."""
        text = re.sub(r" ?\(.*\)|`|, (?:each|at|from|[0-9]).*", "", _LINK.sub(r"\1", text)).lower()
        outer, _, inner = re.sub(r"^(\w+)\[\]$", r"list of \1", text).partition(" of ")
        parts = [self._noun(each, within) for each in re.split(r",? or |, | and | ?\| ?", outer)]
        members = self.type_named(inner, within) if inner else None
        if not all(parts) or (inner and not members):
            return None
        known = [part for part in parts if part]
        return StatedType(
            frozenset().union(*(part.types for part in known)),
            [noun for part in known for noun in part.nouns],
            members or next((part.members for part in known if part.members), None),
            any(part.names_an_object for part in known),
        )

    def _noun(self, word: str, within: tuple[str, ...]) -> StatedType | None:
        for noun in (word, word.removesuffix("s"), re.sub("ies$", "y", word)):
            if noun in _ANY or noun in TYPE_WORDS:
                return StatedType(frozenset(TYPE_WORDS.get(noun, ANY_TYPE)), [noun])
            if noun in self._definitions and noun not in within:
                return self._defined_type(noun, within)._replace(nouns=[noun])
        synonym = _SYNONYMS.get(word.removesuffix("s"))
        return self._noun(synonym, within) if synonym else None

    def _defined_type(self, term: str, within: tuple[str, ...]) -> StatedType:
        """Read the nouns that a definition starts with, as in "is a text, or an integer"."""
        definition = self._definitions[term][0]
        noun = r"\w+(?: of \w+s\b)?"
        opening = re.match(rf"(?i)(?:is |MUST be )?an? ({noun}(?:,? or an? {noun})*)", definition)
        if opening and (named := self.type_named(re.sub("an? ", "", opening[1]), (*within, term))):
            return named
        if any(fact.kind == "pattern" for fact in self._facts_of(term)):
            return StatedType(frozenset({"string"}), [])
        return StatedType(frozenset({"object"}), [], names_an_object=True)


def _definitions_in(text: Prose) -> Iterator[tuple[str, str, int]]:
    for paragraph in text.paragraphs:
        hidden = CODE_SPAN.sub(lambda span: "_" * len(span[0]), paragraph.text)
        for term in _BOLD.finditer(hidden):
            end = re.compile(r"\.(?: |$)|$").search(hidden, term.end())
            definition = paragraph.text[term.end() : end.start() if end else None].strip()
            if definition.endswith(":") and paragraph.next_block:
                definition += f" `{paragraph.next_block.strip()}`"
            yield term[1].lower(), definition, paragraph.line
    for table in (each for each in text.tables if each.header in _TERM_TABLES):
        for (names, definition), line in table.rows:
            yield from ((name, definition, line) for name in names.strip("*").lower().split(", "))
