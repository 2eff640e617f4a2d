"""The built site, read as files and then in Chromium. One file, so that it is built once."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from markupsafe import Markup
from selenium.webdriver.support.ui import WebDriverWait

from browser import start_browser
from computespec.cli.main import main
from computespec.kit.base.files import read_json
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
        if source == REPOSITORY / SPECIFICATION.manifest.site.home:
            page = site / "index.html"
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
    assert "kind: BLUEPRINT" in find(browser, ".case-body:has(> :target)").text


def test_a_requirement_leads_to_itself_in_the_other_major_version(browser, tmp_path):
    root = write_tiny(tmp_path, versions=2)
    assert main(["site", "--spec", str(root)]) == 0
    visit(browser, f"{root.as_uri()}/build/site/spec/event/v1/spec.html", width=360)
    find(browser, ".requirement:has(#EVENT-TIME-001) .versions a").click()
    assert find(browser, "h1").text == "Event v2"
    assert "MUST be more than" in find(browser, ".requirement:has(:target)").text


def until(browser, condition):
    return WebDriverWait(browser, 40, poll_frequency=0.05).until(lambda _: condition())


def test_the_search_box_answers_a_paste_with_no_other_host(browser, address):
    visit(browser, f"{address}/codes/index.html")
    find(browser, ".md-search__input").click()
    browser.execute_cdp_cmd("Input.insertText", {"text": "= rule BP-SIZE-001 at /spec"})
    results = until(browser, lambda: browser.find_elements("css selector", ".md-search-result a"))
    assert [link.get_attribute("href") for link in results[:2]] == [
        f"{address}/spec/blueprint/{version}/spec.html#BP-SIZE-001" for version in ("v1", "v2")
    ]
    assert "Blueprint v2" in results[1].get_attribute("textContent")
    script = "return performance.getEntriesByType('resource').map(each => each.name)"
    assert all(name.startswith(address) for name in browser.execute_script(script))
    assert browser.get_log("browser") == []


def test_a_code_is_looked_up_from_the_first_screen_of_a_phone(browser, site):
    visit(browser, f"{site.as_uri()}/index.html", width=390)
    box = find(browser, "#look-up")
    assert box.rect["y"] + box.rect["height"] < 660
    box.send_keys("ERR_SLUG_MISMATCH:\n")
    until(browser, lambda: browser.current_url.endswith("codes/ERR_SLUG_MISMATCH.html"))
    assert find(browser, ".remedy").text.startswith("What to do. Rename the folder")


def search(browser, site, queries):
    """The first three results of each."""
    visit(browser, f"{site.as_uri()}/index.html")
    script = """const [queries, done] = arguments;
        const script = Object.assign(document.createElement("script"), {
            src: "search/search_index.js",
            onload() {
                const search = new SiteSearch(__index.docs);
                done(queries.map(query => search.find(query).slice(0, 3)));
            },
        });
        document.head.append(script)"""
    browser.set_script_timeout(300)
    return dict(zip(queries, browser.execute_async_script(script, list(queries)), strict=True))


def test_every_id_and_code_comes_first_for_itself(browser, site):
    wanted = {code: f"codes/{code}.html" for code in SPECIFICATION.all_codes}
    for name, rule in SPECIFICATION.all_requirements.items():
        wanted[name] = f"{rule['clause'].partition('.md')[0]}.html#{rule['id']}"
    found = search(browser, site, wanted)
    assert {name: results[0]["location"] for name, results in found.items()} == wanted


def test_search_finds_what_people_paste(browser, site):
    case = "blueprint/semantic-003-folder-differs-in-case"
    wanted = {
        "ERR_SLUG_MISMATCH:": "/ERR_SLUG_MISMATCH.html",
        'a/b.yaml:4:9: error ERR_UNKNOWN_NODE: no node is called "x"': "/ERR_UNKNOWN_NODE.html",
        "slug_mis": "/ERR_SLUG_MISMATCH.html",
        "ERR_UNPINNED_IMGE": "/ERR_UNPINNED_IMAGE.html",
        case: f"#{case}",
        case.removeprefix("blueprint/"): "-folder-differs-in-case",
        "conformance/blueprint/v1/semantic/003-folder-differs-in-case": f"#{case}",
    }
    found = search(browser, site, [*wanted, "--catalog", "--known-failures", "xyzzy", "(", "<b"])
    for query, ending in wanted.items():
        assert found[query][0]["location"].endswith(ending), query
    for flag in ("--catalog", "--known-failures"):
        assert f"<mark>{flag}</mark>" in found[flag][0]["text"]
        assert found[flag][0]["location"].startswith("docs/")
    assert found["xyzzy"] == found["("] == []


def copied(browser, block):
    browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardReadWrite"]})
    button = until(browser, lambda: block.find_elements("css selector", "button"))[0]
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
    button.click()
    return browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")


def test_copy_takes_each_file_of_a_case_and_only_the_commands_of_a_console(browser, site):
    folder = REPOSITORY / "conformance/blueprint/v1/semantic/003-folder-differs-in-case/tree"
    visit(browser, f"{site.as_uri()}/{BLUEPRINT}#blueprint/semantic-003-folder-differs-in-case")
    listings = browser.find_elements("css selector", ".case-body:has(> :target) .listing")
    assert len(listings) > 1
    for listing in listings:
        text = (folder / find(listing, ".caption").text).read_text(encoding="utf-8")
        browser.execute_script("arguments[0].scrollIntoView()", listing)
        assert copied(browser, listing) == text.rstrip()
    visit(browser, f"{site.as_uri()}/index.html")
    console = find(browser, ".highlight:has(.gp)")
    browser.execute_script("arguments[0].scrollIntoView()", console)
    assert copied(browser, console) == "computespec validate notes.blueprint.yaml\necho $?"
    assert find(browser, ".listing.fails .caption").text.count("Wrong on purpose") == 1


def test_the_field_reference_spells_size_out_and_shows_its_examples(browser, site):
    visit(browser, f"{site.as_uri()}/fields/blueprint/v1/blueprint.html")
    row = browser.find_element("xpath", "//dl/div[dt/code='size']")
    assert "then one of economy, standard, performance, premium;" in row.text
    browser.execute_script("arguments[0].open = true", find(row, "details"))
    assert '"gpu.premium.xlarge"' in row.text


@pytest.mark.parametrize("address", ["http"], indirect=True)
def test_a_bundle_downloads(browser, address, tmp_path):
    settings = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", settings)
    visit(browser, f"{address}/fields/listing/v2/listing.html")
    find(browser, ".release [download]").click()
    bundle = (REPOSITORY / "schemas/dist/listing/v2/listing.schema.json").read_bytes()
    saved = tmp_path / "listing.schema.json"
    until(browser, lambda: saved.exists() and saved.read_bytes() == bundle)


def test_the_catalog_and_the_schemas_that_pick_a_version_resolve(site):
    for entry in read_json(site / "schemas/catalog.json")["schemas"]:
        path = site / "schemas" / entry["url"]
        targets = [site / "schemas" / url for url in entry.get("versions", {}).values()]
        references = re.findall(r'"\$ref": "([^#"]+)', path.read_text(encoding="utf-8"))
        assert all(each.is_file() for each in targets + [path.parent / to for to in references])


def test_every_example_is_shown_whole(site):
    for family in SPECIFICATION.manifest.families:
        page = Markup((site / f"examples/{family}/index.html").read_text(encoding="utf-8"))
        shown = page.striptags()
        for path in (REPOSITORY / "examples" / family).rglob("*.[jy][sa][om][nl]"):
            assert " ".join(path.read_text(encoding="utf-8").split()) in shown, path


def test_a_wide_table_keeps_its_meaning_in_view_on_a_phone(browser, site):
    visit(browser, f"{site.as_uri()}/spec/listing/v2/spec.html", width=390)
    right, label = browser.execute_script(
        """const cells = [...document.querySelectorAll("td")];
        const meaning = document.querySelector("td[data-label=Meaning]");
        return [Math.max(...cells.map(each => each.getBoundingClientRect().right)),
            getComputedStyle(meaning, "::before").content]"""
    )
    assert right <= 390 and "Meaning" in label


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
        "examples/blueprint/index.html",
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
