"""The pieces that pages are made of, on input that the repository does not hold."""

import dataclasses

import pytest
from markupsafe import Markup

from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.engine.specification import Specification
from support import write_files
from tiny import write_tiny

AWKWARD = '<script>alert(1)</script> ``` </pre> href="~/x" &lt; {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    root = write_tiny(tmp_path_factory.mktemp("almanac"))
    write_files(root, dict.fromkeys(("README.md", ".github/ci.yml", "docs/a&b.png"), ""))
    return Context(Specification(root), [])


def render(context, markdown):
    renderer = context.renderer("docs/ci.md")
    return renderer.render(renderer.parse(markdown))


def test_a_case_stays_text(context, tmp_path):
    write_files(tmp_path, {"case.yaml": f"a: {AWKWARD}\x1b\n{'b' * 1_000_000}"})
    model = context.evidence.cases["event/structural-001-minimal"]
    case = dataclasses.replace(model, id="awkward", summary=AWKWARD, subject=tmp_path / "case.yaml")
    context.evidence.cases[case.name] = case
    html = context.cases.folded(case)
    assert "<script" not in html and "\x1b" not in html and 'href="~/x' not in html
    assert html.striptags().count(AWKWARD) == 2
    assert len(html) < 3000


@pytest.mark.parametrize("language", ["yaml", "json", "console", "unheard-of", ""])
@pytest.mark.parametrize("text", ["", "\n\na: |\n  x\n\n", AWKWARD, '{"a": [1,\n"', "$ a\nb"])
def test_highlighting_keeps_every_character(language, text):
    html = str(highlighted(text, language, frozenset({1})))
    pieces = [piece.partition(">")[2] for piece in html.split("<")]
    assert Markup("".join(pieces)).unescape() == text


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[a](../README.md#install)", 'href="~/index.html#install"'),
        ("[a](/README.md)", 'href="~/index.html"'),
        ("<p><img alt=a src='a&amp;b.png'></p>", '<img alt=a src="~/docs/a%26b.png">'),
        ('See <a href="../README.md">it</a>', '<a href="~/index.html">it</a>'),
        ('<img src="https://example.org/a.svg" alt="a">', '<img alt="a">'),
        ('<a href="http://[">a</a>', '<a href="http://[">a</a>'),
        ("<script>a</script>", "&lt;script>a&lt;/script>"),
        ("[a](../.github/ci.yml)", 'href="~/source/dot-github/ci.yml.html"'),
        ("[a](../schemas/catalog.json)", 'href="~/schemas/catalog.json"'),
        ("[a](../conformance/event/v1/structural/001-minimal/)", "#event/structural-001"),
        ("See EVENT-TIME-001.", 'href="~/spec/event/v1/spec.html#EVENT-TIME-001"'),
        ("`ERR_BACKWARDS`", 'href="~/codes/ERR_BACKWARDS.html"'),
        ("![a badge](https://example.org/a.svg)", "<p>a badge</p>"),
        ("| a |\n|---|\n| `x\\|y` |", "<code>x|y</code>"),
        ("| a | b |\n|-|-|\n| x | y |", '<td data-label="b">y'),
        ('```console\n$ a \\\n  "b"\nsaid\n$ c\n```', 'data-copy="a \\\n  &quot;b&quot;\nc"'),
        ("## `a`, b\n## `a`, b", '<h2 id="a-b-1">'),
        ('<a id="given"></a>\n## Title', '<h2 id="given">'),
    ],
)
def test_markdown(context, markdown, html):
    assert html in render(context, markdown)


def test_front_matter_and_comments_are_not_shown(context):
    html = render(context, '---\ntitle: A\n---\n<!-- <a href="gone"> -->\n# B')
    assert (html.strip(), context.links.problems) == ('<h1 id="b">B</h1>', [])


@pytest.mark.parametrize("target", ["gone.md", "../..", "/etc/passwd", "/../almanac", "a%00b"])
def test_a_link_to_nothing_in_the_repository_is_reported(context, target):
    render(context, f"[a]({target})")
    assert context.links.problems.pop().startswith(f"docs/ci.md: the link {target} leads")
