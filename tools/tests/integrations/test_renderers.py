"""A description with no diagnostic is safe in cmark, markdown-it and commonmark.js."""

import ctypes
import ctypes.util
import json
import random
import re

import pytest

from computespec.kit.base.trees import DISK, Memory
from computespec.kit.engine.examples import minimal_example
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from integrations.programs import run_node

FAMILY = installed().family("listing/v1")
LISTING = examine(FAMILY, DISK, str(minimal_example(FAMILY))).value
# Each is harmless, and a small misreading away from harm.
SEEDS = [
    "`<b>`",
    "`a\n<b>`",
    "`a` `[a](ftp:x)`",
    "```\n<b>\n```",
    "    <b>",
    "\t><b>",
    "- ```\n  <b>\n  ```",
    ">     <b>",
    ">> \t<b>",
    "[a][](ftp:x)\n\n[a]: #",
    "-\n\n    <b>",
    "\\<b>",
    "a <b c",
    '[a](#x "<b>")',
    "[a](ftp:x y)",
    "[a]\n\n[a]: ftp:x y",
    "[a]: #\n    <b>",
    "![a](media/a.png)\n\n[a]: https://x",
    "![a][b]\n\n[a]: https://x\n[b]: media/a.png",
    "[![a](media/a.png)](https://x)",
]
BLOCK_PIECES = "\n|\n|\n|\n\n|\r|>|> |-|- |1. |2) | |  |    |\t|```|~~~|# |===|[a]: #|\n  \n"
INLINE_PIECES = (
    '[|]|![|](|(|)|](#)|](ftp:x)|[a]|[b]|[ ]|[]| |\t|`|``|\\|<|>|"|<b|<!--|<https://x>|<a@b.c>|'
    f"&#35;|:|\x01|\f|\x85|\xa0|\u2028|\ufeff|\u0131|{'(' * 33}|{'[' * 20}|{' ' * 999}"
)
PIECES = [BLOCK_PIECES.split("|"), INLINE_PIECES.split("|")]
# The renderers escape each `<` of the text, so any other tag was raw HTML.
OWN_TAG = re.compile(
    r"</?(?:p|h[1-6]|blockquote|ul|ol|li|pre|code|em|strong|a)>|<[bh]r ?/?>"
    r'|<(?:ol start|code class)="[^"]*">'
    r'|<a href="(?i:#|https?:|mailto:)[^"]*"(?: title="[^"]*")?>'
    r'|<img src="media/[\w./-]*" alt="[^"<]*"(?: title="[^"]*")? ?/?>'
)


def cmark(texts):
    name = ctypes.util.find_library("cmark") or pytest.skip("cmark is not installed")
    to_html = ctypes.CDLL(name).cmark_markdown_to_html
    to_html.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_int]
    to_html.restype = ctypes.c_char_p
    unsafe = 1 << 17
    return [to_html(data, len(data), unsafe).decode() for data in map(str.encode, texts)]


def markdown_it(texts):
    script = """
        const renderer = new library('commonmark');
        renderer.validateLink = () => true;
        return input.map(text => renderer.render(text));
    """
    return run_node("markdown-it", script, texts)


def commonmark_js(texts):
    script = """
        const parser = new library.Parser(), renderer = new library.HtmlRenderer();
        return input.map(text => renderer.render(parser.parse(text)));
    """
    return run_node("commonmark", script, texts)


def codes(text):
    listing = {**LISTING, "spec": {**LISTING["spec"], "description": text}}
    result = examine(FAMILY, Memory({"/a": json.dumps(listing).encode()}), "/a").result
    return {each["code"] for each in result["diagnostics"]}


def spliced(chance):
    text, pieces = chance.choice(SEEDS), chance.choice(PIECES)
    for _ in range(chance.randint(1, 3)):
        at = chance.choice([0, len(text), chance.randint(0, len(text))])
        text = text[:at] + "".join(chance.choices(pieces, k=chance.randint(1, 2))) + text[at:]
    return text


@pytest.fixture(scope="module")
def judged():
    chance = random.Random(0)
    return {text: codes(text) for text in {spliced(chance): None for _ in range(10_000)}}


def unsafe_in(render, texts):
    rendered = zip(texts, render(texts), strict=True)
    return [text for text, html in rendered if "<" in OWN_TAG.sub("", html)]


@pytest.mark.parametrize("render", [cmark, markdown_it, commonmark_js])
def test_no_diagnostic_means_nothing_unsafe_is_rendered(judged, render):
    clean = [text for text, found in judged.items() if not found]
    assert len(clean) > 2000
    assert unsafe_in(render, clean) == []


@pytest.mark.parametrize("render", [cmark, markdown_it, commonmark_js])
def test_each_renderer_needs_the_warning(judged, render):
    warned = [text for text, found in judged.items() if found == {"WARN_UNPORTABLE_MARKDOWN"}]
    assert unsafe_in(render, warned)
