"""The built site, read as files and then in Chromium. One file, so that it is built once."""

import functools
import re
import subprocess
import sys
import threading
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from selenium.webdriver.support.ui import WebDriverWait

from browser import start_browser
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.engine.locating import installed
from support import REPOSITORY, write_files

SPECIFICATION = installed()
BLUEPRINT = "spec/blueprint/v1/spec.html"


def build(output):
    command = [sys.executable, "-m", "computespec", "site", "--output", output]
    return subprocess.run(command, capture_output=True, text=True, timeout=900)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    output = tmp_path_factory.mktemp("site") / "a folder"
    done = build(output)
    assert (done.returncode, done.stderr) == (0, "")
    return output


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads, self.handlers = [], set(), set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "src", "srcset", "data", "poster"):
                (self.links if tag == "a" else self.loads).add(value)
            elif name.startswith("on"):
                self.handlers.append(name)


def parse_all(folder):
    return {path: Parsed(path) for path in folder.rglob("*.html")}


def faults(folder, pages):
    for path, page in pages.items():
        for address in page.links | page.loads:
            parts = urlsplit(address)
            if parts.scheme or parts.netloc:
                if address in page.loads or parts.scheme not in ("https", "http", "mailto"):
                    yield f"{path.name}: outside {address}"
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            if not (target.is_file() and target.is_relative_to(folder)):
                yield f"{path.name}: no file {address}"
            elif parts.fragment and unquote(parts.fragment) not in pages[target].ids:
                yield f"{path.name}: no anchor {address}"
        if len(set(page.ids)) < len(page.ids) or page.handlers:
            yield f"{path.name}: a repeated id or an event handler"


@pytest.fixture(scope="module")
def pages(site):
    return parse_all(site)


def test_every_link_and_anchor_holds_and_nothing_is_loaded_from_outside(site, pages):
    assert sorted(faults(site, pages)) == []
    for sheet in site.rglob("*.css"):
        assert not re.search(r"""@import|url\(["']?(https?:)?//""", sheet.read_text())


@pytest.mark.parametrize(
    "html",
    [
        '<a href="gone.html">',
        '<a href="#gone">',
        '<script src="https://example.org/a.js"></script>',
        '<i id="a"><i id="a">',
        '<img onerror="x">',
    ],
)
def test_that_check_can_fail(tmp_path, html):
    write_files(tmp_path, {"index.html": html})
    assert len(list(faults(tmp_path, parse_all(tmp_path)))) == 1


def test_every_clause_requirement_case_and_code_has_its_place(site, pages):
    anchors = set()
    for part, version in SPECIFICATION.parts:
        index = SPECIFICATION.index(part, version)
        ids = pages[site / f"spec/{part}/{version}/spec.html"].ids
        assert {each["anchor"] for each in index["clauses"]} <= set(ids)
        assert {each["id"] for each in index["requirements"]} <= set(ids)
        anchors.update(ids)
    assert {case.name for case in load_corpus(REPOSITORY)} <= anchors
    assert all(site / "codes" / f"{code}.html" in pages for code in SPECIFICATION.all_codes)


def test_every_markdown_page_is_in_the_navigation(site):
    for source in [*REPOSITORY.glob("docs/*.md"), *REPOSITORY.glob("adr/*.md")]:
        page = site / source.relative_to(REPOSITORY).with_suffix(".html")
        assert "md-nav__link--active" in page.read_text(encoding="utf-8"), source


def test_the_bundles_are_published_byte_for_byte(site):
    for path in [*REPOSITORY.glob("schemas/dist/*/*/*"), REPOSITORY / "schemas/catalog.json"]:
        assert (site / path.relative_to(REPOSITORY)).read_bytes() == path.read_bytes()


def test_pages_are_light_and_name_no_folder_of_the_build(site, pages):
    for path in pages:
        text = path.read_text(encoding="utf-8")
        assert len(text) < 1_500_000, path
        assert str(REPOSITORY) not in text and str(site.parent) not in text, path


def test_the_mutation_page_has_figures_for_every_family(site):
    text = (site / "mutation.html").read_text(encoding="utf-8")
    for family in SPECIFICATION.families:
        assert re.search(f'<td>{family.name}/{family.version}</td><td align="right">[1-9]', text)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    write_files(tmp_path, {"thesis.tex": "mine"})
    done = build(tmp_path)
    assert done.returncode == 2
    assert "holds other files" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with start_browser(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture(params=["file", "http"])
def address(request, site):
    if request.param == "file":
        yield site.as_uri()
        return
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20folder"
        server.shutdown()


def visit(browser, url, width=1400, scheme="light"):
    browser.get("about:blank")
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get(url)


def find(scope, selector):
    return scope.find_element("css selector", selector)


def test_cases_unfold_beneath_their_requirement(browser, site):
    visit(browser, f"{site.as_uri()}/{BLUEPRINT}#BP-ID-001")
    card = find(browser, ".requirement:has(#BP-ID-001)")
    assert "slug: memos" not in card.text
    find(card, ".cases > summary").click()
    assert find(card, ".faulty").text.strip() == "slug: memos"
    assert "slug: notes" in find(card, ".passes").text
    find(card, ".diagnostic a").click()
    assert find(browser, "h1").text == "ERR_SLUG_MISMATCH"


def test_a_link_to_a_case_opens_it(browser, site):
    visit(browser, f"{site.as_uri()}/{BLUEPRINT}#blueprint/semantic-003-folder-differs-in-case")
    assert "kind: BLUEPRINT" in find(browser, ":target").text


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BP-SIZE-001", f"{BLUEPRINT}#BP-SIZE-001"),
        ("ERR_SLUG_MISMATCH", "codes/ERR_SLUG_MISMATCH.html"),
    ],
)
def test_search_finds_an_id_or_a_code_with_no_other_host(browser, address, query, first):
    visit(browser, f"{address}/index.html")
    find(browser, ".md-search__input").send_keys(query)

    def best(driver):
        links = "[...document.querySelectorAll('.md-search-result__item:first-child > a')]"
        found = driver.execute_script(f"return {links}.map(link => link.href)")
        return [re.sub(r"\?[^#]*", "", link) for link in found]

    WebDriverWait(browser, 40).until(lambda driver: f"{address}/{first}" in best(driver))
    script = "return performance.getEntriesByType('resource').map(each => each.name)"
    assert all(name.startswith(address) for name in browser.execute_script(script))
    assert browser.get_log("browser") == []


def test_the_colours_follow_the_system(browser, site):
    brightness = {}
    for scheme in ("light", "dark"):
        visit(browser, f"{site.as_uri()}/spec/index.html", scheme=scheme)
        colour = find(browser, "body").value_of_css_property("background-color")
        brightness[scheme] = int(re.findall("[0-9]+", colour)[0])
    assert brightness["dark"] < 64 < 192 < brightness["light"]


@pytest.mark.parametrize(
    "page",
    [
        "index.html",
        BLUEPRINT,
        "spec/index.html",
        "spec/receipt/v1/spec.html",
        "codes/index.html",
        "codes/ERR_INVALID_VALUE.html",
        "fields/index.html",
        "fields/component/v1/component.html",
        "docs/coverage.html",
        "mutation.html",
    ],
)
def test_nothing_overflows_a_phone(browser, site, page):
    visit(browser, f"{site.as_uri()}/{page}", width=360)
    overflow = browser.execute_script(
        """document.querySelectorAll("details").forEach(each => each.open = true);
        const content = document.querySelector(".md-content");
        const page = document.documentElement;
        return [content.scrollWidth - content.clientWidth, page.scrollWidth - page.clientWidth]"""
    )
    assert overflow == [0, 0]
