"""Markdown as HTML. It is read as CommonMark, as the gates and a git host read it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from computespec.kit.authoring.prose import ID
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.authoring.site.links import Links
from computespec.kit.engine.manifest import MAJOR_VERSION
from computespec.kit.engine.parts import Part

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_CODE_SPANS = MarkdownIt("zero").enable("backticks")
# In a schema's description, a backslash, an asterisk or a tag is more often meant as it stands.
_DESCRIPTIONS = MarkdownIt("zero").enable(["backticks", "fence", "list", "link", "autolink"])
_ANCHOR = re.compile(r'<a id="([^"]+)"></a>')
_ON_THE_WEB = re.compile("(?:https?:)?//", re.I)
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n---\r?\n", re.S)
# The tags that GitHub's Markdown shows as text.
_FILTERED = re.compile(
    r"<(?=/?(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)\b)", re.I
)
_COMMENT = re.compile("<!--.*?-->", re.S)
_HTML_LINK = re.compile(r"""(<(?:a|img)\b[^<>]*?)\s(href|src)=(["'])(.*?)\3""", re.I)
_OPTION = re.compile(r'(\w+)=(?:"([^"]*)"|(\S*))')
_NOTABLE = re.compile(
    rf"\b(?P<name>(?:{MAJOR_VERSION.pattern}/)?{ID})\b"
    r"|(?P<keyword>\b(?:(?:MUST|SHOULD)(?:\sNOT)?|MAY)\b)"
    r"|§(?P<section>[0-9]+(?:\.[0-9]+)*)"
)


def code_spans(text: str) -> Markup:
    """Plain text in which only backticks mean something."""
    return Markup(_CODE_SPANS.renderInline(text))


def described(text: str) -> Markup:
    """A schema's description, which is often Markdown: its paragraphs, lists, code and links."""
    tokens = _DESCRIPTIONS.parse(text)
    for token in (child for block in tokens for child in block.children or ()):
        # Nothing says what a relative link is relative to.
        if token.type == "link_open" and not _ON_THE_WEB.match(str(token.attrs["href"])):
            token.attrs.clear()
    return Markup(_DESCRIPTIONS.renderer.render(tokens, _DESCRIPTIONS.options, {}))


def html_block(html: str) -> Token:
    return Token("html_block", "", 0, content=f"{html}\n")


class Renderer:
    """For the Markdown of one file. Prose has a `part`, and the anchor of each `§` number."""

    def __init__(
        self, links: Links, source: str, part: Part | None, sections: dict[str, str]
    ) -> None:
        self._links = links
        self._source = source
        self._named = partial(links.named, part=part)
        self._sections = sections

    def inline(self, markdown: str) -> Markup:
        return Markup(self.render(_MARKDOWN.parseInline(markdown)))

    def parse(self, markdown: str) -> list[Token]:
        """Each heading gets the `<a id>` above it, or else the anchor that GitHub would give."""
        # Front matter is not shown. Its lines stay, since a requirement is found by its line.
        tokens = _MARKDOWN.parse(_FRONT_MATTER.sub(lambda m: "\n" * m[0].count("\n"), markdown))
        for token in (each for block in tokens for each in block.children or [block]):
            if token.type in ("html_block", "html_inline"):
                html = _FILTERED.sub("&lt;", _COMMENT.sub("", token.content))
                token.content = _HTML_LINK.sub(self._html_link, html)
        kept: list[Token] = []
        seen: Counter[str] = Counter()
        for position, token in enumerate(tokens):
            if token.type == "heading_open":
                if len(kept) >= 3 and (given := _ANCHOR.fullmatch(kept[-2].content)):
                    del kept[-3:]
                    token.attrSet("id", given[1])
                else:
                    slug = re.sub(r"[^\w -]", "", plain(tokens[position + 1]).lower())
                    slug = slug.replace(" ", "-")
                    token.attrSet("id", f"{slug}-{seen[slug]}" if seen[slug] else slug)
                    seen[slug] += 1
            kept.append(token)
        return kept

    def render(self, tokens: list[Token]) -> str:
        _label_cells(tokens)
        for position, token in enumerate(tokens):
            if token.type == "fence":
                tokens[position] = html_block(self._fence(token))
            elif token.children:
                token.children = list(self._linked(token.children))
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))

    def _fence(self, token: Token) -> str:
        options = {key: quoted or bare for key, quoted, bare in _OPTION.findall(token.info)}
        caption = [escape(options["title"])] if "title" in options else []
        if "at" in options:
            caption.append(f"At <code>{escape(options['at'])}</code>")
        if "fails" in options:
            codes = (self.inline(f"`{code}`") for code in options["fails"].split(","))
            caption.append(f"<strong>Wrong on purpose.</strong> Fails with {', '.join(codes)}")
        block = highlighted(token.content.removesuffix("\n"), token.info.partition(" ")[0])
        if not caption:
            return block
        kind = "listing fails" if "fails" in options else "listing"
        return f'<div class="{kind}"><div class="caption">{" · ".join(caption)}</div>{block}</div>'

    def _linked(self, children: list[Token]) -> Iterator[Token]:
        in_link = False
        for child in children:
            html = None
            if child.type in ("link_open", "link_close"):
                in_link = child.type == "link_open"
                if in_link:
                    self._retarget(child, "href")
            elif child.type == "image" and _ON_THE_WEB.match(str(child.attrs["src"])):
                # The site loads nothing from elsewhere.
                html = escape(child.content)
            elif child.type == "image":
                self._retarget(child, "src")
            elif child.type == "text" and not in_link:
                html = _NOTABLE.sub(self._notable, escape(child.content))
            elif child.type == "code_inline" and not in_link:
                html = _link(self._named, child.content, "<code>{}</code>")
            yield child if html is None else Token("html_inline", "", 0, content=html)

    def _retarget(self, token: Token, attribute: str) -> None:
        token.attrSet(attribute, self._links.written(str(token.attrs[attribute]), self._source))

    def _html_link(self, found: re.Match[str]) -> str:
        opening, attribute, target = found[1], found[2].lower(), unescape(found[4])
        if attribute == "src" and _ON_THE_WEB.match(target):
            return opening
        return f'{opening} {attribute}="{escape(self._links.written(target, self._source))}"'

    def _notable(self, found: re.Match[str]) -> str:
        if found["keyword"]:
            return f'<span class="keyword">{found[0]}</span>'
        if found["name"]:
            return _link(self._named, found[0], "{}")
        return _link(lambda _: self._sections.get(found["section"]), found[0], "{}")


def plain(inline: Token) -> str:
    parts = (each for each in inline.children or () if each.type in ("text", "code_inline"))
    return "".join(each.content for each in parts)


def _label_cells(tokens: list[Token]) -> None:
    """On a phone a row of a table is stacked, and each cell shows its column's heading."""
    headings: list[str] = []
    column = 0
    for position, token in enumerate(tokens):
        if token.type == "table_open":
            headings = []
        elif token.type == "tr_open":
            column = 0
        elif token.type == "th_open":
            headings.append(plain(tokens[position + 1]))
        elif token.type == "td_open":
            token.attrSet("data-label", headings[column])
            column += 1


def _link(place_of: Callable[[str], str | None], text: str, frame: str) -> str:
    html, href = frame.format(escape(text)), place_of(text)
    return f'<a href="{escape(href)}">{html}</a>' if href else html
