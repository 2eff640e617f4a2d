"""A fault in a manifest is a message with its line."""

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.manifest import Manifest

CLEAN = """\
# The profile, the rules and the globs are below.
name = "almanac"
schema-id = "urn:almanac:{family}:{version}"

[faults]
parser = "BASE-READ-001"

[families.event]
profile = "open"
globs = [
  "*.event.yaml",
]

[families.venue]
profile = "json"
globs = [
  "globs.json",
]

[families.venue.v2]
profile = "strict"
schema-id = "https://example.org/venue-2.json"
"""


def load(folder, text):
    path = folder / "computespec.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Manifest(path)


SAVED = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_version_overrides_its_family(tmp_path, saved):
    manifest = load(tmp_path, SAVED[saved](CLEAN))
    assert manifest.families == ["event", "venue"]
    assert [manifest.settings("venue", v).profile.name for v in ("v1", "v2")] == ["json", "strict"]
    assert manifest.settings("venue", "v2").globs == ("globs.json",)
    assert manifest.schema_id("venue", "v1") == "urn:almanac:venue:v1"
    assert manifest.schema_id("venue", "v2") == "https://example.org/venue-2.json"


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('profile = "open"', 'profle = "open"', ":9: families.event.profle is no key"),
        ('profile = "json"', 'profle = "json"', 'did you mean "profile"?'),
        ('profile = "json"', 'profile = "xml"', ':15: families.venue.profile must be "strict"'),
        ('profile = "strict"', "profile = 1", ":21: families.venue.v2.profile must be a string"),
        ('"globs.json"', '"globs.json", 1', ":16: families.venue.globs must be a list of strings"),
        ("[families.event]", "[family.event]", ":8: family is no key"),
        ("[families.event]", '[families."../up"]', ":8: families.../up must be named in lowercase"),
        ("[families.venue.v2]", "[families.venue.V2]", ":20: families.venue.V2 is no key"),
        ("parser =", "parse =", ":6: faults.parse is no key"),
        ('name = "almanac"', "name = almanac", ":2:8: not TOML"),
        ('name = "almanac"', 'name = ""', ":2: name is empty"),
        ('name = "almanac"', "", ': the manifest lacks "name"'),
        ("{version}", "{major}", ":3: schema-id has no placeholders but"),
        ('profile = "open"', 'core = "core/one"', ":9: families.event.core must name a folder"),
        ('profile = "open"', 'own-codes = { kind = "E" }', ":9: families.event.own-codes must map"),
        ('"https://example.org/venue-2.json"', "[", ":22:14: not TOML"),
    ],
)
def test_a_fault_is_placed(tmp_path, saved, old, new, message):
    with pytest.raises(ToolError) as raised:
        load(tmp_path, SAVED[saved](CLEAN.replace(old, new)))
    assert str(raised.value).startswith(str(tmp_path / "computespec.toml"))
    assert message in str(raised.value)


def test_a_manifest_without_a_family_is_refused(tmp_path):
    with pytest.raises(ToolError, match=":3: families is empty"):
        load(tmp_path, 'name = "a"\nschema-id = "b"\n[families]\n')


def test_utf_16_is_named_as_the_cause(tmp_path):
    with pytest.raises(ToolError, match=":1:1: the file is UTF-16"):
        load(tmp_path, CLEAN.encode("utf-16"))
