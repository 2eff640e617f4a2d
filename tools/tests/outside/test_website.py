"""The website on what others wrote: search for their mistakes, and their schemas' fields."""

import random
import re
import shutil
from pathlib import Path
from statistics import mean

import pytest

from browser import browser  # noqa: F401
from computespec import validate
from computespec.cli.main import main
from computespec.kit.engine.locating import installed
from computespec.kit.validate.text import diagnostic_lines
from hyperlinks import faults, parse_all
from support import OUTSIDE_DATA, REPOSITORY, write_files
from visiting import address_of, first_hits

OUTSIDE = Path(OUTSIDE_DATA, "outside")
OWNERS = ("musher-catalog", "musher-v2/catalog", "lean-packages")
SLIPS_IN_A_FILE = 10
SEED = 27


def with_a_slip(text, chance):
    """One line is dropped, doubled or indented, or has a misspelt key or another value."""
    lines = text.splitlines()
    fields = [at for at, line in enumerate(lines) if re.match(r'[ "-]*[\w.]+"?:', line)]
    at = chance.choice(fields)
    key, _, value = lines[at].partition(":")
    comma = "," * value.endswith(",")
    other = chance.choice(['"Other one"', '"other"', "7", "-1", "true", "[]", '""', "null"])
    lines[at] = chance.choice(
        [
            "",
            chance.choice([f"{lines[at]}\n{lines[at]}", f" {lines[at]}"]),
            re.sub(r"(\w)\b", r"\1s", key, count=1) + f":{value}",
            f"{key}:" + re.sub(r"(\w)\b", r"\1x", value, count=1),
            f"{key}:" + re.sub(r"\w+", lambda word: word[0].swapcase(), value, count=1),
            f"{key}: {other}{comma}",
        ]
    )
    return "\n".join(lines) + "\n"


def diagnostics_of_slips(folder):
    """By its text, the rule of each diagnostic. A message is taken once for each rule."""
    chance, found = random.Random(SEED), {}
    for owner in OWNERS:
        copy = shutil.copytree(OUTSIDE / owner, folder / owner, copy_function=shutil.copyfile)
        for path in sorted(Path(result["file"]) for result in validate(copy)["results"]):
            text = path.read_text(encoding="utf-8")
            for _ in range(SLIPS_IN_A_FILE):
                path.write_text(with_a_slip(text, chance), encoding="utf-8")
                for each in (d for r in validate(path)["results"] for d in r["diagnostics"]):
                    rule = each.get("rule", each["requirement"]).removeprefix("v1/")
                    lines = diagnostic_lines(str(path.relative_to(folder / owner)), each)
                    found[rule, each["message"]] = "\n".join(lines)
            path.write_text(text, encoding="utf-8")
    return {text: rule for (rule, _), text in found.items()}


def test_a_pasted_diagnostic_finds_its_rule_in_its_own_version(browser, tmp_path):  # noqa: F811
    """The index knows the messages of our own cases, so those would prove nothing."""
    site, rules = tmp_path / "site", installed().all_requirements
    assert main(["site", "--spec", str(REPOSITORY), "--output", str(site)]) == 0
    diagnostics = diagnostics_of_slips(tmp_path)
    assert len(diagnostics) > 300
    whole = list(diagnostics.items())
    first_lines = [(text.partition("\n")[0], rule) for text, rule in whole]
    for name, asked, least in (("whole", whole, 0.9), ("first line", first_lines, 0.75)):
        hits = first_hits(browser, site, [query for query, _ in asked])
        by_rule = {}
        for query, rule in asked:
            by_rule.setdefault(rule, []).append(address_of(rules[rule]) in hits[query])
        share = mean(each for own in by_rule.values() for each in own)
        # A few rules give most diagnostics, so each rule is also given one vote.
        even = mean(map(mean, by_rule.values()))
        print(f"{name}: {share:.1%} of {len(asked)}, and {even:.1%} over {len(by_rule)} rules")
        assert min(share, even) >= least


@pytest.mark.parametrize(
    ("folder", "schema", "anchor"),
    [
        ("compose", "schema/compose-spec.json", "services.{name}.depends_on.{name}"),
        ("cyclonedx", "1.7.1/schema/bom-1.7.schema.json", "components[].hashes[]"),
        ("gateway-api", "v1.3.0/gateways.yaml", "spec.listeners[].tls"),
        ("mcp", "schema/2026-07-28/schema.json#/$defs/CallToolResult", "content[].resource"),
        ("oci", "v1.2.1/schema/config-schema.json", "linux.resources.memory"),
        ("odcs", "schema/odcs-json-schema-v3.1.0.json", "schema[].quality[]"),
        ("osv", "validation/schema.json", "affected[].ranges[].events[]"),
    ],
)
def test_a_published_schema_gets_a_reference_in_words(tmp_path, folder, schema, anchor):
    root = shutil.copytree(OUTSIDE / "specs" / folder, tmp_path / "r", ignore=_markdown)
    write_files(root, {"computespec.toml": f'[schemas.it]\nschema = "{schema}"\n'})
    assert main(["site", "--spec", str(root)]) == 0
    site = root / "build" / "site"
    pages = parse_all(site)
    assert list(faults(site, pages)) == []
    assert any(anchor in page.ids for page in pages.values())
    for path in pages:
        assert not re.search(r" fits <code>\{|is written in way ", path.read_text(encoding="utf-8"))


def _markdown(_, names):
    """The copies hold a page or two, which link to the pages that were left out."""
    return [name for name in names if name.endswith(".md")]
