"""The engine knows no family by name: a new one, or a second version, is only files."""

from support import computespec, computespec_json, copy_repository, write_files

PROSE = """\
# Quota

Release {major}.0.0

<a id="hours"></a>
## 1. Hours

**QUOTA-HOURS-001.** `hours` MUST be at least {major}.
*Rule, structural: `ERR_INVALID_VALUE` at `/hours`.*
"""


def add_version(repository, major):
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:computespec:quota:v{major}",
        "properties": {"hours": {"$comment": "QUOTA-HOURS-001", "minimum": major}},
    }
    files = {
        f"spec/quota/v{major}/spec.md": PROSE.format(major=major),
        f"schemas/src/quota/v{major}/quota.schema.json": schema,
    }
    write_files(repository, files)


def test_two_versions_of_a_new_family_are_validated_and_gated(scratch_repository):
    add_version(scratch_repository, 1)
    add_version(scratch_repository, 2)
    with (scratch_repository / "computespec.toml").open("a") as manifest:
        manifest.write('[families.quota]\nversion-field = "quota"\n')
    ours = "--spec", ".", "--family", "quota"
    inside = {"cwd": scratch_repository}
    assert computespec("bundle", **inside).returncode == 0

    assert (
        computespec("validate", "-", *ours, input="quota: v1\nhours: 1\n", **inside).returncode == 0
    )
    _, report = computespec_json("validate", "-", *ours, input="quota: v2\nhours: 1\n", **inside)
    assert report["results"][0]["diagnostics"][0]["requirement"] == "QUOTA-HOURS-001"
    # The tool's own families are those beside its code.
    copy_repository(scratch_repository, "tools/computespec")
    own_code = {"PYTHONPATH": str(scratch_repository / "tools")}
    assert "quota 1.0.0\nquota/v2 2.0.0\n" in computespec("--version", env=own_code).stdout

    _, report = computespec_json("check", "--family", "quota", **inside)
    failed = {gate["name"] for gate in report["gates"] if not gate["passed"]}
    assert {"examples", "ledger", "mutation"} <= failed
