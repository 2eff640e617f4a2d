"""The site of a specification that is not ours, with one major version and with two."""

import re

import pytest
from markupsafe import Markup

from computespec.cli.main import main
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.site.contents import gather
from computespec.kit.authoring.site.pages import Section
from computespec.kit.authoring.starter import start_specification
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from hyperlinks import faults, parse_all
from support import computespec, edit_json, replace_in, write_files
from tiny import write_tiny

V1, V2 = "spec/event/v1/spec.html", "spec/event/v2/spec.html"


def build(root, *options):
    return main(["site", "--spec", str(root), *map(str, options)])


def pages_of(root):
    return {page.path: page for page in gather(Specification(root)).pages}


def outline(entries):
    return {
        each.title: outline(each.entries) if isinstance(each, Section) else each.path
        for each in entries
    }


def add_settings(root, text):
    with (root / "computespec.toml").open("a", encoding="utf-8") as manifest:
        manifest.write(f"\n[site]\n{text}\n")


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path / "almanac")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Both versions have the same ids, codes and case ids."""
    root = write_tiny(tmp_path_factory.mktemp("almanac"), versions=2)
    cites = "\nSee EVENT-TITLE-001, v1/EVENT-TIME-001 and `ERR_UNREADABLE`.\n"
    replace_in(root / "spec/event/v2/spec.md", "## 2. Codes\n", f"## 2. Codes\n{cites}")
    write_files(root, {"docs/a.md": "# A\n\n`ERR_BACKWARDS` and `v2/ERR_BACKWARDS`"})
    assert build(root, "--mutation") == 0
    return root / "build" / "site"


def content(site, page):
    html = (site / page).read_text(encoding="utf-8")
    return html[html.index("<main") : html.rindex("</main>")]


def links(site, page):
    """Each link's words and target, without those that go between versions."""
    html = re.sub('<nav class="versions".*?</nav>', "", content(site, page))
    found = re.findall(r'<a[^>]* href="(?:\.\./)*([^"]*)"[^>]*>(.*?)</a>', html)
    return {(Markup(words).striptags(), target) for target, words in found}


def test_every_link_holds_with_two_versions(site):
    assert list(faults(site, parse_all(site))) == []


@pytest.mark.parametrize(
    ("version", "scope", "other", "rule"),
    [("v1", "", "v2", "MUST be at least"), ("v2", "v2/", "v1", "MUST be more than")],
)
def test_each_version_shows_its_own_rules_cases_codes_and_fields(site, version, scope, other, rule):
    prose, code = f"spec/event/{version}/spec.html", f"codes/{scope}ERR_BACKWARDS.html"
    fields = f"fields/event/{version}/event.html"
    for page in (prose, code):
        text = Markup(content(site, page)).striptags()
        assert rule in text and f"too early for {version}" in text
        assert f"semantic/001-backwards of {version}" in text and f" of {other}" not in text
    assert f'id="event/{scope}semantic-002-no-length"' in content(site, prose)
    assert {target for words, target in links(site, prose) if words == "ERR_BACKWARDS"} == {code}
    assert ("EVENT-TIME-001", f"{prose}#EVENT-TIME-001") in links(site, code)
    assert ("EVENT-TITLE-001", f"{prose}#EVENT-TITLE-001") in links(site, fields)
    assert f"At most {10 * int(version[1])} characters" in content(site, fields)
    assert ("Field reference", fields) in links(site, prose)
    assert ("ERR_BACKWARDS", code) in links(site, "codes/index.html")


def test_a_name_is_of_the_version_around_it_unless_it_states_one(site):
    assert links(site, V2) >= {
        ("EVENT-TITLE-001", f"{V2}#EVENT-TITLE-001"),
        ("v1/EVENT-TIME-001", f"{V1}#EVENT-TIME-001"),
        ("ERR_UNREADABLE", "codes/ERR_UNREADABLE.html"),
    }
    assert links(site, "docs/a.html") == {
        ("ERR_BACKWARDS", "codes/ERR_BACKWARDS.html"),
        ("v2/ERR_BACKWARDS", "codes/v2/ERR_BACKWARDS.html"),
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (V1, V2),
        (f"{V1}#EVENT-TIME-001", f"{V2}#EVENT-TIME-001"),
        ("codes/ERR_BACKWARDS.html", "codes/v2/ERR_BACKWARDS.html"),
        ("fields/event/v1/event.html", "fields/event/v2/event.html"),
    ],
)
def test_each_version_leads_to_the_other(site, first, second):
    assert f'../{second}">v2</a>' in content(site, first.partition("#")[0])
    assert f'../{first}">v1</a>' in content(site, second.partition("#")[0])


def test_a_search_result_names_its_version_where_there_are_two(site):
    entries = gather(Specification(site.parents[1])).search_entries
    titles = {each["location"]: each["title"] for each in entries}
    assert (titles[V1], titles[V2]) == ("Event v1", "Event v2")
    assert titles[f"{V1}#EVENT-TIME-001"] == titles[f"{V2}#EVENT-TIME-001"] == "EVENT-TIME-001"
    assert titles["codes/ERR_BACKWARDS.html"] == "ERR_BACKWARDS v1"
    assert titles["codes/v2/ERR_BACKWARDS.html"] == "ERR_BACKWARDS v2"
    assert titles["fields/event/v2/event.html"] == "event v2: fields"
    assert titles["spec/basics/v1/spec.html"] == "Basics"


def test_the_mutation_page_has_figures_for_every_family_when_asked(site, root):
    page = content(site, "mutation.html")
    for family in ("event/v1", "event/v2"):
        assert re.search(f'<td>{family}</td><td data-label="Mutants" align="right">[1-9]', page)
    assert "No mutants were run" in pages_of(root)["mutation.html"].html


def test_what_init_writes_builds_and_says_nothing_of_our_formats(tmp_path, capsys):
    root, site = tmp_path / "orders", tmp_path / "a site"
    start_specification(root, "order")
    add_settings(root, 'title = "<i>Orders</i> 📦"\ndescription = \'"><i>all\'')
    assert build(root, "--output", site) == 0
    assert capsys.readouterr().out.endswith(f"{(site / 'index.html').as_uri()}\n")
    pages = parse_all(site)
    assert list(faults(site, pages)) == []
    for path in pages:
        text = path.read_text(encoding="utf-8")
        assert "&lt;i&gt;Orders&lt;/i&gt; 📦" in text and "<i>all" not in text
        assert "<i>Orders" not in text
        assert not re.search(r"blueprint|slurm|compute\b", text, re.I), path


def test_pages_are_placed_by_where_they_lie_and_the_overview_stands_in_for_a_readme(root):
    names = ("docs/b.md", "docs/a b#.md", "adr/1.md", "NEWS.md", "build/pages/docs/table.md")
    write_files(root, dict.fromkeys((*names, "docs/node_modules/x.md"), "Words."))
    contents = gather(Specification(root))
    navigation = outline(contents.navigation)
    assert list(navigation) == [
        *("Home", "Specification", "Examples", "Schemas", "Codes", "Guides", "Evidence", "Project")
    ]
    assert list(navigation["Guides"]) == ["a b#", "b"]
    assert list(navigation["Evidence"]) == ["Coverage", "Traceability", "table", "Mutation"]
    assert navigation["Evidence"]["table"] == "docs/table.html"
    assert navigation["Project"] == {"NEWS": "NEWS.html", "Decisions": {"1": "adr/1.html"}}
    assert "The specification" in contents.pages[0].html


def test_the_manifest_picks_the_home_page_and_the_order(root):
    files = {"README.md": "# Read me", "docs/home.md": "[a](../README.md)"}
    write_files(root, files | dict.fromkeys(("docs/a.md", "docs/y.md", "docs/z.md"), ""))
    add_settings(root, 'home = "docs/home.md"\nnavigation.Start = ["docs/z.md", "docs/y.md"]')
    contents = gather(Specification(root))
    navigation = outline(contents.navigation)
    assert (list(navigation["Start"]), list(navigation["Guides"])) == (["z", "y"], ["a"])
    assert navigation["Project"] == {"Read me": "readme.html"}
    assert contents.pages[0].path == "index.html"
    assert 'href="~/readme.html"' in contents.pages[0].html


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('home = "gone.md"', r'toml:\d+: site.home names "gone.md"'),
        ('navigation.A = ["docs/coverag.md"]', 'site.navigation.A .* mean "docs/coverage.md"'),
        ('navigation.A = "docs/coverage.md"', "site.navigation.A must be a list"),
        ('url = "example.org"', "site.url must be an address"),
        ('titel = "x"', r'toml:\d+: site.titel .* mean "title"'),
    ],
)
def test_a_wrong_setting_is_named(root, setting, message):
    add_settings(root, setting)
    with pytest.raises(ToolError, match=message):
        pages_of(root)


def test_two_pages_at_one_path_are_refused(root):
    write_files(root, {"docs/README.md": "# One", "docs/index.md": "# Two"})
    with pytest.raises(ToolError, match=r'"One" and "Two" would both be docs/index\.html'):
        pages_of(root)


def test_prose_that_was_not_bundled_is_refused(root):
    replace_in(root / "spec/event/v1/spec.md", "EVENT-TIME-001", "EVENT-TIME-002")
    with pytest.raises(ToolError, match=r"spec/event/v1/spec\.md: .* `computespec bundle`"):
        pages_of(root)


def test_a_broken_link_and_a_case_with_no_place_are_findings(root, tmp_path, capsys):
    case = "conformance/event/v1/semantic/003-forwards"
    edit_json(root / case / "metadata.json", lambda metadata: metadata.update(requirements=[]))
    write_files(tmp_path, {"private.txt": "mine", "almanac/README.md": "[a](gone) [b](link.txt)"})
    (root / "link.txt").symlink_to(tmp_path / "private.txt")
    refresh(Specification(root))
    assert build(root) == 1
    said = capsys.readouterr().err
    assert f"{case}: cites no declared requirement" in said
    assert "README.md: the link gone leads" in said and "the link link.txt leads" in said
    assert not (root / "build/site/source/link.txt.html").exists()


def test_a_linked_folder_of_examples_is_shown_without_what_tools_left_in_it(root):
    left = ("event/node_modules/a.js", "event/.env", "event/fair/.env", "tools/node_modules/a.js")
    write_files(root / "examples", dict.fromkeys(left, "left over"))
    write_files(root / "examples", {"event/fair/notes.txt": "<mine>", "tools/a.sh": ""})
    write_files(root, {"README.md": "[a](examples/event/fair/notes.txt)"})
    pages = pages_of(root)
    html = pages["examples/event/index.html"].html
    assert re.findall('<h2 id="(.*?)"', html) == ["minimal.event.yaml", "fair"]
    assert "&lt;mine&gt;" in html and "left over" not in html
    assert 'href="~/examples/event/index.html#fair"' in pages["index.html"].html
    assert [path for path in pages if path.startswith("source/examples")] == [
        "source/examples/tools.html",
        "source/examples/tools/a.sh.html",
    ]


def test_a_code_with_no_remedy_points_to_its_rule(site):
    text = Markup(content(site, "codes/ERR_BACKWARDS.html")).striptags()
    assert "What to do. Change the document so that it meets the rule, below." in text


@pytest.mark.parametrize(
    ("output", "message"), [("mine", "holds other files"), ("mine/thesis.tex", "is not a folder")]
)
def test_other_files_are_left_alone(root, tmp_path, capsys, output, message):
    write_files(tmp_path, {"mine/thesis.tex": "mine"})
    assert build(root, "--output", tmp_path / output) == 2
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["mine"]


def test_without_the_extra_one_line_says_what_to_install(root, tmp_path):
    write_files(tmp_path, {"pygments.py": "raise ModuleNotFoundError(name='pygments')"})
    done = computespec("site", cwd=root, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "pip install" in line and "computespec[site]" in line


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (
            "| `v1/ERR_BACKWARDS` | Now `ERR_REVERSED`, at the end |",
            "Now ERR_REVERSED, at the end.",
        ),
        ("", "EVENT-TIME-001 reports ERR_REVERSED."),
    ],
)
def test_a_code_that_the_next_version_lacks_names_its_counterpart(tmp_path, row, words):
    root = write_tiny(tmp_path, versions=2)
    prose = root / "spec/event/v2/spec.md"
    for path in [prose, *root.glob("conformance/event/v2/*/*/diagnostics.json")]:
        path.write_text(path.read_text().replace("ERR_BACKWARDS", "ERR_REVERSED"))
    table = f"| In v1 | In v2 |\n|---|---|\n{row}\n\n" if row else ""
    replace_in(prose, '<a id="codes">', f'{table}<a id="codes">')
    refresh(Specification(root))
    html = pages_of(root)["codes/ERR_BACKWARDS.html"].html
    assert f"In Event v2: {words}" in Markup(html).striptags()
    assert 'href="~/codes/v2/ERR_REVERSED.html"' in html
