"""What the corpus leaves free: messages and roots. And the Markdown scanner, against a peer."""

import json
import random
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

import computespec
from computespec.compute.families.listing.markdown.blocks import parse
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from support import REPOSITORY, write_files

FAMILY = installed().family("listing/v1")
WHITE_SPACE = {*range(0x09, 0x0E), 0x20, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029}
WHITE_SPACE |= {0x202F, 0x205F, 0x3000, 0xFEFF}


def listing(**fields):
    spec = {"listingKind": "BLUEPRINT", "displayName": "Shop", "summary": "Sells."}
    spec |= {"category": "MEDIA", "lifecycleStage": "BETA", **fields}
    metadata = {"slug": "shop", "version": 1}
    return {"specVersion": "v1", "kind": "LISTING", "metadata": metadata, "spec": spec}


def diagnostics(**fields):
    tree = Memory({"/listing.yaml": json.dumps(listing(**fields)).encode()})
    return examine(FAMILY, tree, "/listing.yaml").result["diagnostics"]


def found(markdown):
    spans = (span for text in parse(markdown).texts for span in text.spans)
    return sorted(
        (span.kind, "" if span.kind == "html" else span.text)
        for span in spans
        if span.kind in ("html", "link", "image")
    )


def test_each_fault_of_a_description_is_named_with_its_line():
    text = "# Shop\n\nOne\ntwo <b>\n\n> [a](ftp://x)\n\n- ![b](https://example.org/b.png)\n"
    assert [each["message"].partition(";")[0] for each in diagnostics(description=text)] == [
        'line 4 of the description has the raw HTML "<b>"',
        'line 6 of the description links to "ftp://x"',
        'line 8 of the description shows the image "https://example.org/b.png"',
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (">" * 19_000 + "<b>", "ERR_RAW_HTML"),
        ("- " * 9_000 + "[a](data:x)", "ERR_DISALLOWED_SCHEME"),
        (">" * 9_000 + "a" + "\nlazy" * 2_000 + " <b>", "ERR_RAW_HTML"),
        ("[" * 19_000 + "a](data:x)", "ERR_DISALLOWED_SCHEME"),
        ("[a](data:" + "(" * 9_000 + ")" * 9_001, "ERR_DISALLOWED_SCHEME"),
        ("![" * 1_000 + "![a](b)" + "](media/a.png)" * 1_000, "ERR_IMAGE_NOT_LOCAL"),
        ("[a]" * 3_000 + " [b]\n\n[b]: data:x\n[a]: #" + "x" * 9_000, "ERR_DISALLOWED_SCHEME"),
        ("[a](http\u017f://example.org)", "ERR_DISALLOWED_SCHEME"),
        ("[a](\tdata:x\t)", "ERR_DISALLOWED_SCHEME"),
        ("[a]\r\r[a]:\tdata:x\t\r", "ERR_DISALLOWED_SCHEME"),
    ],
    ids=lambda each: each[:12],
)
def test_no_depth_or_spelling_hides_a_fault(text, code):
    errors = [each for each in diagnostics(description=text) if each["severity"] == "error"]
    assert [each["code"] for each in errors] == [code]


def test_a_warning_names_the_first_of_each_construct_and_what_it_endangers():
    text = "Use `<b>`.\n\n[a]: #a\ntext\x01\n\n[b]: #b\ntext\n\n[c]: ftp://x"
    assert [each["message"].partition(";")[0] for each in diagnostics(description=text)] == [
        "line 4 of the description has the character U+0001, which Markdown renderers read in "
        "different ways",
        "line 4 of the description has text straight after a link definition, which could make a "
        "renderer take text such as that on line 1 for HTML, an unsafe link or a remote image",
        'line 9 of the description defines a link to "ftp://x"',
    ]


def peer_elements(tokens):
    for token in tokens:
        if token.type.startswith("html_"):
            yield "html", ""
        elif token.type in ("link_open", "image"):
            yield token.type.removesuffix("_open"), token.attrs.get("href", token.attrs.get("src"))
        yield from peer_elements(token.children or ())


@pytest.mark.parametrize(
    "pieces",
    [
        "\n|\n|\n|\n\n|> |- |1. |2) |  |```|~~~|# |===|---|***|<b>|<div>|<pre>|x|[x](y)",
        "\n|\n|\n\n|\t|    |x|<b>|- |[a] |[a]: u\n\n|[A]: <v w> 't'\n\n|![a][] |[b][a] ",
        "[|]|![|](u)|](<v> 't')|](u(v))| |x|`|\\|<|>|<b>|<ab:c>|<a@b.c>|&#35;|<?|?>|<!--|-->",
    ],
    ids=["blocks", "references", "inlines"],
)
def test_the_scanner_agrees_with_markdown_it_on_shallow_text(pieces):
    peer = MarkdownIt("commonmark")
    peer.validateLink, peer.normalizeLink = lambda url: True, lambda url: url
    chance, with_elements = random.Random(0), 0
    for _ in range(2000):
        text = "".join(chance.choices(pieces.split("|"), k=chance.randint(2, 12)))
        wanted = sorted(peer_elements(peer.parse(text)))
        assert found(text) == wanted, text
        with_elements += bool(wanted)
    assert with_elements > 1000


def test_a_description_without_links_or_html_does_not_load_the_scanner(tmp_path):
    shown = f"print({parse.__module__!r} in sys.modules)"
    script = f"import computespec, sys; computespec.validate('.'); {shown}"
    for text, loaded in (("**Bold** [sic]", "False"), ("[a](#b)", "True")):
        write_files(tmp_path, {"shop/listing.yaml": listing(description=text)})
        done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
        assert done.stdout.decode().strip() == loaded


def test_an_address_refuses_exactly_the_white_space_of_the_prose():
    points = [*range(0xD800), *range(0xE000, 0x10000)]
    documents = ((point, listing(supportUrl=f"mailto:a{chr(point)}")) for point in points)
    assert {point for point, each in documents if not FAMILY.schema.accepts(each)} == WHITE_SPACE


def test_the_prose_gives_the_media_pattern_of_the_schema():
    prose = (REPOSITORY / "spec/listing/v1/spec.md").read_text(encoding="utf-8")
    assert FAMILY.schema.root["$defs"]["mediaPath"]["pattern"] in prose.splitlines()


def test_a_repeated_screenshot_names_the_first():
    files = ["media/a.png", "media/x/A.png", "media/y/a.png"]
    said = [each["message"] for each in diagnostics(screenshots=[{"file": f} for f in files])]
    assert len(said) == 2
    assert all('the earlier screenshot "media/a.png"' in each for each in said)


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("listing.yaml", ["ERR_MEDIA_NOT_FOUND"]),
        ("listing.yml", ["ERR_MEDIA_NOT_FOUND"]),
        ("shop.listing.yaml", []),
    ],
)
def test_media_is_looked_for_only_beside_a_conventional_name(tmp_path, name, codes):
    # Longer than any file system allows, which is no reason to fail.
    text = f"![a](media/{'x' * 5000}.png)"
    write_files(tmp_path, {f"shop/{name}": listing(description=text)})
    [result] = computespec.validate(tmp_path)["results"]
    assert [each["code"] for each in result["diagnostics"]] == codes
