"""The site of a repository that has only `[schemas.NAME]` tables."""

import pytest
from markupsafe import Markup

from computespec.cli.main import main
from hyperlinks import faults, parse_all
from support import write_files

MANIFEST = """\
[schemas.order]
schema = "schema/order.yaml"
markdown = ["manual/*.md"]

[schemas.message]
schema = "schema/messages.json#/$defs/{name}"
"""
ORDER = """\
$schema: http://json-schema.org/draft-04/schema#
id: https://example.org/shop/schema/order.yaml
title: <i>Order</i>
properties:
  count: {type: integer, minimum: 0, exclusiveMinimum: true, description: How many <b>.}
  to: {$ref: address.json}
"""
FILES = {
    "computespec.toml": MANIFEST,
    "schema/order.yaml": ORDER,
    "schema/address.json": {"required": ["street"], "properties": {"street": {"type": "string"}}},
    "schema/messages.json": {
        "$id": "https://example.org/shop/messages",
        "$defs": {"Ping": {"properties": {"at": {}}}, "a/../b": {"type": "string"}},
    },
    "manual/orders.md": "# Ordering\n\nSee [the schema](../schema/order.yaml).",
}


def build(root, *options):
    return main(["site", "--spec", str(root), *options])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("shop"), FILES)
    assert build(root, "--url", "https://example.org/shop") == 0
    return root / "build/site"


def test_each_schema_and_page_has_its_place_and_every_link_holds(site):
    pages = parse_all(site)
    assert list(faults(site, pages)) == []
    assert {path.relative_to(site).as_posix() for path in pages} == {
        *("index.html", "manual/orders.html", "fields/index.html", "fields/order.html"),
        *("fields/message/Ping.html", "fields/message/a_2F.._2Fb.html"),
    }


def test_the_fields_are_read_in_the_schemas_own_draft_and_across_files(site):
    text = Markup((site / "fields/order.html").read_text(encoding="utf-8")).striptags()
    assert "<i>Order</i>: fields" in text
    assert "count integer How many <b>. More than 0." in text
    assert "street string required" in text


def test_the_files_are_served_as_they_were_written(site):
    for name in ("order.yaml", "address.json", "messages.json"):
        written = site.parents[1] / "schema" / name
        assert (site / "schema" / name).read_bytes() == written.read_bytes()
    assert (site / "messages").read_bytes() == written.read_bytes()


def test_family_picks_one_schema(tmp_path):
    assert build(write_files(tmp_path, FILES), "--family", "message/Ping") == 0
    pages = (tmp_path / "build/site/fields").rglob("*.html")
    assert sorted(path.name for path in pages) == ["Ping.html", "index.html"]


def test_there_are_no_mutation_figures_to_publish(tmp_path, capsys):
    assert build(write_files(tmp_path, FILES), "--mutation") == 2
    assert "--mutation is for families" in capsys.readouterr().err
