"""Our own site, read as files and then in Chromium. One file, so that it is built once."""

import re

import pytest
from markupsafe import Markup

from browser import start_browser
from computespec.kit.base.files import read_json
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.engine.locating import installed
from hyperlinks import faults, parse_all
from support import REPOSITORY, computespec, write_files
from visiting import address_of, find, first_hits, paste, until, visit

SPECIFICATION = installed()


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
        assert " aria-current=" in page.read_text(encoding="utf-8"), source


def test_pages_are_light_and_name_no_folder_of_the_build(site, pages):
    for path in pages:
        text = path.read_text(encoding="utf-8")
        assert len(text) < 1_500_000, path
        assert str(REPOSITORY) not in text and str(site.parent) not in text, path


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with start_browser(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


def test_a_code_is_looked_up_from_the_first_screen_of_a_phone(browser, site):
    visit(browser, f"{site.as_uri()}/index.html", width=390)
    box = find(browser, "#look-up")
    assert box.rect["y"] + box.rect["height"] < 660
    box.send_keys("ERR_SLUG_MISMATCH:\n")
    until(browser, lambda: browser.current_url.endswith("codes/ERR_SLUG_MISMATCH.html"))
    assert find(browser, ".remedy").text.startswith("What to do. Rename the folder")


def test_the_home_pages_own_diagnostic_finds_its_rule(browser, site):
    visit(browser, f"{site.as_uri()}/index.html")
    _, first_line, *others = find(browser, ".highlight:has(.gp) code").text.splitlines()
    assert "error ERR_INVALID_VALUE" in first_line
    for text in (first_line, "\n".join([first_line, *others[:3]])):
        visit(browser, f"{site.as_uri()}/index.html")
        best = paste(browser, text, "#look-up")[0].get_attribute("href")
        assert best == f"{site.as_uri()}/spec/blueprint/v2/spec.html#BP-SIZE-001"


def test_an_id_or_a_code_comes_first_for_itself(browser, site):
    wanted = {code: f"codes/{code}.html" for code in SPECIFICATION.all_codes}
    wanted |= {name: address_of(rule) for name, rule in SPECIFICATION.all_requirements.items()}
    some = dict(list(wanted.items())[::20])
    assert {name: hits[0] for name, hits in first_hits(browser, site, some).items()} == some


def test_search_finds_what_people_paste(browser, site):
    case = "blueprint/semantic-003-folder-differs-in-case"
    wanted = {
        "ERR_SLUG_MISMATCH:": "/ERR_SLUG_MISMATCH.html",
        "slug_mis": "/ERR_SLUG_MISMATCH.html",
        "ERR_UNPINNED_IMGE": "/ERR_UNPINNED_IMAGE.html",
        case: f"#{case}",
        case.removeprefix("blueprint/"): "-folder-differs-in-case",
        "conformance/blueprint/v1/semantic/003-folder-differs-in-case": f"#{case}",
    }
    others = ["--catalog", "--known-failures", "blueprint v2 schema", "xyzzy", "("]
    found = first_hits(browser, site, [*wanted, *others])
    for query, ending in wanted.items():
        assert found[query][0].endswith(ending), query
    assert all(found[flag][0].startswith("docs/") for flag in others[:2])
    assert set(found["blueprint v2 schema"]) == {
        "fields/blueprint/v2/blueprint.html",
        "schemas/dist/blueprint/v2/blueprint.schema.json",
    }
    assert found["xyzzy"] == found["("] == []


def test_a_code_of_v1_alone_leads_to_its_counterpart_in_v2(browser, site):
    visit(browser, f"{site.as_uri()}/codes/ERR_UNKNOWN_COMPUTE_PROFILE.html")
    find(browser, ".successor a:has(code)").click()
    assert find(browser, "h1").text == "ERR_COMPUTE_PROFILE_UNAVAILABLE v2"


def test_the_field_reference_spells_size_out_and_shows_its_examples(browser, site):
    visit(browser, f"{site.as_uri()}/fields/blueprint/v1/blueprint.html")
    row = browser.find_element("xpath", "//dl/div[dt/code='size']")
    assert "then one of economy, standard, performance, premium;" in row.text
    browser.execute_script("arguments[0].open = true", find(row, "details"))
    assert '"gpu.premium.xlarge"' in row.text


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


@pytest.mark.parametrize(
    "page",
    [
        "index.html",
        "spec/blueprint/v1/spec.html",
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
        const content = document.querySelector("main");
        const page = document.documentElement;
        return [content.scrollWidth - content.clientWidth, page.scrollWidth - page.clientWidth]"""
    )
    assert overflow == [0, 0]
