"""Where a schema is served: at each release's address, its major version's, and its `$id`."""

from xml.etree import ElementTree

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.releases.records import record_files
from computespec.kit.authoring.site.addresses import at_their_ids
from computespec.kit.base.files import json_bytes, read_json
from computespec.kit.engine.specification import Specification
from hyperlinks import faults, parse_all
from support import edit_json, replace_in, write_files
from tiny import write_tiny

URL = "https://example.org/almanac"


def build(root, *options):
    return main(["site", "--spec", str(root), *options])


def edit(root, version, title):
    source = root / f"schemas/src/event/{version}/event.schema.json"
    edit_json(source, lambda schema: schema.update(title=title))
    refresh(Specification(root))


def release(root, number):
    """Record a release whose schema differs from every other, and give its bytes."""
    version = f"v{number[0]}"
    before = Specification(root).family("event", version).release
    replace_in(root / f"spec/event/{version}/spec.md", f"Release {before}", f"Release {number}")
    edit(root, version, f"Événement {number}")
    family = Specification(root).family("event", version)
    write_files(root, record_files(family, None, None))
    return family.bundle_path.read_bytes()


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path, versions=2)


def test_each_release_keeps_its_address_and_the_newest_has_the_stable_one_and_the_id(root):
    released = {number: release(root, number) for number in ("1.0.0", "1.9.0", "1.10.0", "2.0.0")}
    edit(root, "v1", "Not released")
    assert build(root, "--url", URL) == 0
    site = root / "build/site"
    wanted = {f"releases/event/{number}.schema.json": data for number, data in released.items()}
    for version, newest in (("v1", "1.10.0"), ("v2", "2.0.0")):
        wanted[f"releases/event/{version}.schema.json"] = released[newest]
        wanted[f"event/{version}"] = released[newest]
    assert {path: (site / path).read_bytes() for path in wanted} == wanted
    assert read_json(site / "schemas/dist/event/v1/event.schema.json")["title"] == "Not released"
    pages = parse_all(site)
    assert list(faults(site, pages)) == []
    listed = pages[site / "fields/index.html"].links
    assert {f"../{path}" for path in wanted if path.startswith("releases/")} <= listed


def test_a_release_that_was_edited_is_not_served(root, capsys):
    release(root, "1.0.0")
    edit_json(root / "releases/event/1.0.0.schema.json", lambda schema: schema.update(title="a"))
    assert build(root) == 2
    assert "1.0.0.schema.json: a release never changes" in capsys.readouterr().err


@pytest.mark.parametrize("options", [(), ("--url", URL)], ids=["manifest", "flag"])
def test_with_an_address_the_catalog_is_absolute_and_there_is_a_sitemap(root, options):
    written = "https://example.org/elsewhere" if options else f"{URL}/"
    with (root / "computespec.toml").open("a") as manifest:
        manifest.write(f'[site]\nurl = "{written}"\n')
    assert build(root, *options) == 0
    site, bundle = root / "build/site", "schemas/dist/event/v2/event.schema.json"
    (entry,) = read_json(site / "schemas/catalog.json")["schemas"]
    assert entry["url"] == f"{URL}/schemas/dist/event/event.schema.json"
    assert entry["versions"]["v2"] == f"{URL}/{bundle}"
    assert (site / "event/v2").read_bytes() == (root / bundle).read_bytes()
    places = ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")
    assert f"{URL}/spec/event/v1/spec.html" in [each.text for each in places]


def test_without_one_every_bundle_and_the_catalog_are_as_in_the_repository(root):
    assert build(root) == 0
    site = root / "build/site"
    for path in [*root.glob("schemas/dist/**/*.json"), root / "schemas/catalog.json"]:
        assert (site / path.relative_to(root)).read_bytes() == path.read_bytes()
    assert not (site / "sitemap.xml").exists() and not (site / "event").exists()


def test_a_url_that_is_no_address_is_refused(root, capsys):
    assert build(root, "--url", "example.org") == 2
    assert '--url must be an address such as https://example.org/spec, not "example.org"' in (
        capsys.readouterr().err
    )


@pytest.mark.parametrize(
    ("identifier", "paths", "problem"),
    [
        (f"{URL}/a%20b.json", ["a b.json"], None),
        ("http://EXAMPLE.org/almanac/a.json#", ["a.json"], None),
        (f"{URL}/s.json", [], None),
        (f"{URL}-two/a.json", [], None),
        ("urn:almanac:a", [], None),
        (f"{URL}/%2E%2E/a.json", [], "cannot be the address of a file"),
        (f"{URL}/a/", [], "cannot be the address of a file"),
        (f"{URL}/docs", [], "is taken by another part of the site"),
        (f"{URL}/docs/a.html", [], "is taken by another part of the site"),
        (f"{URL}/assets/page.js", [], "is taken by another part of the site"),
    ],
)
def test_an_id_is_served_only_beneath_the_site_and_in_a_free_place(identifier, paths, problem):
    schemas = {"s.json": json_bytes({"$id": identifier})}
    files, problems = at_their_ids(schemas, ["docs/a.html"], f"{URL}/")
    assert list(files) == paths
    assert problems == ([f'the $id "{identifier}" {problem}'] if problem else [])
