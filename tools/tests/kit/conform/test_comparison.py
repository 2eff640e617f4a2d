"""The comparison page, in a real browser."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from browser import browser  # noqa: F401
from computespec.kit.conform.report import OUTCOMES
from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from kit.conform.rig import HOSTILE, case, eventually, hostile_report, run, with_prose
from support import computespec, write_files

YAML = {"clause": "spec/core/v1/spec.md#yaml-common", "requirements": ["CORE-YAML-004"]}
SHAPE = {"clause": "spec/core/v1/spec.md#structure", "requirements": ["CORE-SHAPE-004"]}
CASES = [
    case("structural-good", **SHAPE),
    case("structural-bad", reply={"note": "needle"}, **SHAPE),
    case("parser-good", **YAML),
    case("parser-bad", **YAML),
    case("other/parser-else", **YAML),
]


def write_page(folder, reports):
    write_files(folder, reports)
    assert computespec("report", *reports, "-o", "page.html", cwd=folder).returncode == 0
    return (folder / "page.html").as_uri()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    lax = {"hello": {"name": "lax"}, "reply": {"diagnostics": []}}
    reports = {
        "right.json": run(folder, CASES, None, with_prose, strict=True),
        "lax.json": run(folder, CASES, lax, with_prose),
        "part.json": run(folder, CASES, None, with_prose, profile="parser"),
    }
    return write_page(folder, reports)


@pytest.fixture
def page(browser, address):  # noqa: F811
    browser.get("about:blank")
    browser.get(address)
    yield browser
    assert browser.get_log("browser") == []


def shown(page, selector):
    found = page.find_elements(By.CSS_SELECTOR, selector)
    return [" ".join(each.text.split()) for each in found if each.is_displayed()]


def choose(page, name, text):
    Select(page.find_element(By.NAME, name)).select_by_visible_text(text)


def test_results_stand_side_by_side_by_clause(page):
    assert shown(page, ".sticky .cell") == ["scripted (right)", "lax", "scripted (part)"]
    assert shown(page, ".clause > summary") == [
        "Core §4.1 Every profile 0 of 2 failed 1 skipped 1 of 2 failed 1 skipped "
        "0 of 2 failed 1 skipped",
        "Core §5. Structure 0 of 2 failed 1 of 2 failed not run",
    ]
    assert [each.split()[0] for each in shown(page, ".legend li")] == list(OUTCOMES)
    assert shown(page, ".notice") == []
    choose(page, "family", "listing")
    assert shown(page, ".clause > summary")[0].endswith("0 of 2 failed 1 of 2 failed 0 of 2 failed")
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_family_shows_its_failures_in_every_phase(page):
    """The lax validator fails one parser case and one structural case."""
    assert shown(page, ".profiles .row:nth-child(2) .cell") == [
        "structural strict 0 of 4 failed",
        "none 2 of 4 failed",
        "parser 0 extra diagnostics 0 of 2 failed",
    ]


def test_clauses_sort_by_a_validators_failures(page):
    def first_clause():
        return shown(page, ".clause > summary .name")[0]

    choose(page, "phase", "structural")
    page.find_element(By.CSS_SELECTOR, ".heads button[value='1']").click()
    page.refresh()
    order = "return [...document.querySelectorAll('.clause')].map(each => each.hidden)"
    assert page.execute_script(order) == [False, True]
    assert shown(page, "[aria-pressed=true]") == ["lax"]
    page.find_element(By.CSS_SELECTOR, "[type=reset]").click()
    eventually(lambda: first_clause() == "Core §4.1 Every profile")


def test_every_column_fits_a_phone(page):
    metrics = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    widest = page.execute_script(
        """document.querySelectorAll("details").forEach(each => each.open = true);
        return document.documentElement.scrollWidth"""
    )
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert widest <= 390


def test_filters_lead_down_to_the_failing_document(page):
    choose(page, "outcome", "Failed or errored")
    assert shown(page, ".case .name") == ["listing/parser-bad", "listing/structural-bad"]
    page.find_element(By.NAME, "search").send_keys("NEEDLE")
    assert shown(page, "#count") == ["1 of 5 cases"]
    assert '"note": "needle"' in shown(page, ".document")[0]
    assert "want ERR_INVALID_VALUE at /a (structural) got valid" in shown(page, ".answer")[0]
    assert shown(page, ".rule")[0].startswith("CORE-SHAPE-004 A value MUST")

    choose(page, "validator", "scripted (right)")
    assert shown(page, "#empty") and not shown(page, ".clause")
    page.find_element(By.CSS_SELECTOR, "[type=reset]").click()
    eventually(lambda: shown(page, "#count") == ["5 of 5 cases"])


def test_clicks_lead_there_too(page):
    assert not shown(page, ".case .name")
    page.find_element(By.CSS_SELECTOR, ".clause > summary").click()
    page.find_elements(By.CSS_SELECTOR, ".case > summary")[1].click()
    assert "ERR_INVALID_YAML" in shown(page, ".document")[0]


@pytest.mark.parametrize(
    ("name", "text", "cases"),
    [
        ("family", "other", ["other/parser-else"]),
        ("phase", "structural", ["listing/structural-good", "listing/structural-bad"]),
        ("outcome", "Outcomes differ", ["listing/parser-bad", "listing/structural-bad"]),
        ("outcome", "Skipped", ["other/parser-else"]),
    ],
)
def test_a_filter_survives_a_reload(page, name, text, cases):
    choose(page, name, text)
    page.refresh()
    assert shown(page, ".case .name") == cases


def test_a_strangers_text_stays_text(browser, tmp_path):  # noqa: F811
    reports = {"a.json": hostile_report(tmp_path / "a"), "b.json": run(tmp_path, CASES)}
    browser.get(write_page(tmp_path, reports) + "#search=parser-text")
    assert browser.title.startswith("Conformance: </script></title>")
    assert len(browser.find_elements(By.CSS_SELECTOR, "script, img, .notice b")) == 1
    assert shown(browser, ".document li")[0].startswith(HOSTILE.partition("\x1b")[0] + "\\x1b[2J")
    assert "different corpora" in shown(browser, ".notice")[0]
    assert browser.get_log("browser") == []


def test_a_failure_shows_its_whole_tree_and_what_was_got(browser, tmp_path):  # noqa: F811
    tree = {"document": "a/b.yaml", "symlinks": {"a/icon": "../out"}, "files": {"tree/a/c": "why"}}
    cases = [case("semantic-bad", summary="`a` is `b`.", **tree), case("parser-x", fault="crash")]
    reports = {"a.json": run(tmp_path, cases), "b.json": run(tmp_path, cases, command="true")}
    browser.get(write_page(tmp_path, reports) + "#search=icon")
    assert shown(browser, ".document")[1:] == ["a/c why"]
    assert shown(browser, ".link") == ["The link a/icon leads to ../out"]
    assert shown(browser, ".name small code") == ["a", "b"]
    assert "got valid" in shown(browser, ".answer")[0]
    for place in (".profiles .failures", ".tally .failures"):
        assert shown(browser, place) == ["0 of 2 failed, 1 errored", "1 of 2 failed"]


def test_a_clause_of_a_later_version_names_the_version_once():
    report = conform(installed(), Options(globs=["blueprint/v2/structural-001-*"]))
    [title] = report["clauses"].values()
    assert title.partition("§")[0] == "Core v2 "


def test_a_rule_is_shown_without_its_markdown(browser, tmp_path):  # noqa: F811
    report = run(tmp_path, CASES, None, with_prose)
    for rule in report["requirements"]:
        rule["sentence"] = "A **term** is a [label](../spec.md#labels) like `[a](**b**)`."
    browser.get(write_page(tmp_path, {"a.json": report}) + "#search=structural-bad")
    assert shown(browser, ".rule") == ["CORE-SHAPE-004 A term is a label like [a](**b**)."]
