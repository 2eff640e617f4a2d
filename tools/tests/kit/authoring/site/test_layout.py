"""What a reader does on any site, in Chromium: search, Back, Copy, colours and the menu."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from browser import browser  # noqa: F401
from computespec.cli.main import main
from support import write_files
from tiny import event, write_tiny
from visiting import find, hits, paste, until, visit

V1 = "spec/event/v1/spec.html"
CASE = "event/semantic-001-backwards"
README = "# Almanac\n\nEvents.\n\n```console\n$ one\nsaid\n$ two\n```\n\n## &lt;img src=x&gt; tag\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write_tiny(tmp_path_factory.mktemp("almanac"), versions=2)
    write_files(root, {"README.md": README})
    assert main(["site", "--spec", str(root), "--output", str(root / "a folder")]) == 0
    return root / "a folder"


@pytest.fixture
def page(browser):  # noqa: F811
    yield browser
    assert browser.get_log("browser") == []


@pytest.fixture(params=["file", "http"])
def address(request, site):
    if request.param == "file":
        yield site.as_uri()
        return
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20folder"
        server.shutdown()


def test_cases_unfold_beneath_their_requirement(page, site):
    visit(page, f"{site.as_uri()}/{V1}#EVENT-TIME-001")
    card = find(page, ".requirement:has(#EVENT-TIME-001)")
    assert "end: 0" not in card.text
    find(card, ".cases > summary").click()
    assert find(card, ".faulty").text.strip() == "end: 0"
    find(card, ".diagnostic a").click()
    assert find(page, "h1").text == "ERR_BACKWARDS v1"
    find(page, ".versions a").click()
    assert find(page, "h1").text == "ERR_BACKWARDS v2"


def test_a_requirement_leads_to_itself_in_the_other_major_version(page, site):
    visit(page, f"{site.as_uri()}/{V1}", width=360)
    find(page, ".requirement:has(#EVENT-TIME-001) .versions a").click()
    assert find(page, "h1").text == "Event v2"
    assert "MUST be more than" in find(page, ".requirement:has(:target)").text


def test_search_answers_a_paste_with_no_other_host(page, address):
    visit(page, f"{address}/codes/index.html")
    links = paste(page, "= rule v2/EVENT-TIME-001 at /end")
    assert [link.get_attribute("href") for link in links[:2]] == [
        f"{address}/spec/event/{version}/spec.html#EVENT-TIME-001" for version in ("v2", "v1")
    ]
    assert "Event v2" in links[0].text
    script = "return performance.getEntriesByType('resource').map(each => each.name)"
    assert all(name.startswith(address) for name in page.execute_script(script))


def test_a_result_stays_text(page, site):
    visit(page, f"{site.as_uri()}/index.html")
    assert paste(page, "<img tag")[0].text.startswith("<img src=x> tag")


@pytest.mark.parametrize(
    ("start", "box"), [("index.html", "#look-up"), (V1, ".search input")], ids=["away", "within"]
)
def test_back_returns_to_the_query_and_its_results(page, address, start, box):
    visit(page, f"{address}/{start}")
    paste(page, "EVENT-TITLE-001", box)[0].click()
    until(page, lambda: page.current_url == f"{address}/{V1}#EVENT-TITLE-001")
    until(page, lambda: not page.find_elements("css selector", "output a"))
    page.back()
    assert hits(page)[0].text.startswith("EVENT-TITLE-001")
    assert find(page, box).get_property("value") == "EVENT-TITLE-001"


def copied(page, block):
    permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    page.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
    button = find(block, ".copy")
    button.click()
    until(page, lambda: button.text == "Copied")
    return page.execute_async_script("navigator.clipboard.readText().then(arguments[0])")


def test_a_link_opens_a_case_and_copy_takes_its_file_or_a_consoles_commands(page, site):
    visit(page, f"{site.as_uri()}/{V1}#{CASE}")
    assert copied(page, find(page, ".case-body:target")) == event(end=0).rstrip()
    visit(page, f"{site.as_uri()}/index.html")
    assert copied(page, find(page, ".highlight")) == "one\ntwo"


@pytest.mark.parametrize("address", ["http"], indirect=True)
def test_a_schema_downloads_from_the_schemas_tab(page, site, address, tmp_path):
    settings = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.execute_cdp_cmd("Browser.setDownloadBehavior", settings)
    visit(page, f"{address}/index.html")
    for words in ("Schemas", "event v2", "Download the JSON Schema"):
        page.find_element("link text", words).click()
    bundle = (site.parent / "schemas/dist/event/v2/event.schema.json").read_bytes()
    saved = tmp_path / "event.schema.json"
    until(page, lambda: saved.exists() and saved.read_bytes() == bundle)


def is_dark(page):
    colour = find(page, "body").value_of_css_property("background-color")
    return int(re.findall("[0-9]+", colour)[0]) < 64


def test_the_colours_follow_the_system_until_the_reader_switches(page, site):
    visit(page, f"{site.as_uri()}/{V1}", scheme="dark")
    assert is_dark(page)
    visit(page, f"{site.as_uri()}/{V1}")
    assert not is_dark(page)
    find(page, ".scheme").click()
    visit(page, f"{site.as_uri()}/index.html")
    assert is_dark(page)
    find(page, ".scheme").click()
    assert not is_dark(page)


def test_a_phone_has_a_menu_and_search(page, site):
    visit(page, f"{site.as_uri()}/index.html", width=360)
    assert not find(page, ".tabs").is_displayed()
    for words in ("Codes", "ERR_UNREADABLE"):
        find(page, ".menu").click()
        find(page, ".navigation").find_element("link text", words).click()
    assert find(page, "h1").text == "ERR_UNREADABLE"
    paste(page, "backwards")[0].click()
    assert find(page, "h1").text.startswith("ERR_BACKWARDS")
