"""The built site, read as files and then in Chromium. One file, so that it is built once."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium.webdriver.support.ui import WebDriverWait

from browser import start_browser
from computespec.cli.main import main
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.engine.locating import installed
from hyperlinks import faults, parse_all
from support import REPOSITORY, computespec, write_files
from tiny import write_tiny

SPECIFICATION = installed()
BLUEPRINT = "spec/blueprint/v1/spec.html"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    output = tmp_path_factory.mktemp("site") / "a folder"
    done = computespec("site", "--spec", REPOSITORY, "--output", output)
    assert (done.returncode, done.stderr) == (0, "")
    return output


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
    for path in [*REPOSITORY.glob("schemas/dist/**/*.json"), REPOSITORY / "schemas/catalog.json"]:
        assert (site / path.relative_to(REPOSITORY)).read_bytes() == path.read_bytes()


def test_pages_are_light_and_name_no_folder_of_the_build(site, pages):
    for path in pages:
        text = path.read_text(encoding="utf-8")
        assert len(text) < 1_500_000, path
        assert str(REPOSITORY) not in text and str(site.parent) not in text, path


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
    assert find(browser, "h1").text == "ERR_SLUG_MISMATCH v1"


def test_a_link_to_a_case_opens_it(browser, site):
    visit(browser, f"{site.as_uri()}/{BLUEPRINT}#blueprint/semantic-003-folder-differs-in-case")
    assert "kind: BLUEPRINT" in find(browser, ":target").text


def test_a_requirement_leads_to_itself_in_the_other_major_version(browser, tmp_path):
    root = write_tiny(tmp_path, versions=2)
    assert main(["site", "--spec", str(root)]) == 0
    visit(browser, f"{root.as_uri()}/build/site/spec/event/v1/spec.html", width=360)
    find(browser, ".requirement:has(#EVENT-TIME-001) .versions a").click()
    assert find(browser, "h1").text == "Event v2"
    assert "MUST be more than" in find(browser, ".requirement:has(:target)").text


def pages_declaring(name):
    declared = (each for each in SPECIFICATION.all_requirements.values() if each["id"] == name)
    return [each["clause"].partition(".md")[0] + ".html" for each in declared]


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("BP-SIZE-001", [f"{page}#BP-SIZE-001" for page in pages_declaring("BP-SIZE-001")]),
        ("ERR_SLUG_MISMATCH", ["codes/ERR_SLUG_MISMATCH.html", "codes/v2/ERR_SLUG_MISMATCH.html"]),
    ],
)
def test_search_finds_an_id_or_a_code_in_each_version_with_no_other_host(
    browser, address, query, places
):
    visit(browser, f"{address}/index.html")
    find(browser, ".md-search__input").send_keys(query)

    def best(driver):
        items = f".md-search-result__item:nth-child(-n+{len(places)})"
        links = f"[...document.querySelectorAll('{items} > a')]"
        found = driver.execute_script(f"return {links}.map(link => link.href)")
        return {re.sub(r"\?[^#]*", "", link) for link in found}

    wanted = {f"{address}/{place}" for place in places}
    WebDriverWait(browser, 40).until(lambda driver: wanted and wanted <= best(driver))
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
