"""The examples in anybody's Markdown, against anybody's schema."""

import pytest

from computespec.kit.authoring.blocks import judge_pages
from computespec.kit.engine.specification import Specification
from computespec.kit.engine.tables import choose
from support import write_files

SERVER = {"type": "object", "required": ["port"], "properties": {"port": {"type": "integer"}}}
SITE = {
    "type": "object",
    "required": ["name"],
    "additionalProperties": False,
    "patternProperties": {"^x-": {}},
    "properties": {"name": {"type": "string"}, "servers": {"type": "array", "items": SERVER}},
}
MANIFEST = """
[schemas.site]
schema = "site.json"
markdown = ["docs"]

[schemas.server]
schema = "server.json"
"""


@pytest.fixture
def judge(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(markdown, manifest=MANIFEST, site=SITE):
        page = "docs/guide/page.md"
        files = {"computespec.toml": manifest, "site.json": site, "server.json": SERVER}
        write_files(tmp_path, files | {page: markdown.encode()})
        schemas = choose(Specification(tmp_path)).schemas
        report = judge_pages(schemas, schemas)
        problems = [each.removeprefix(f"{page}:") for each in report.problems]
        return problems, report.judged, len(report.passed_over)

    return run


@pytest.mark.parametrize(
    "block",
    [
        "```yaml\nname: a\nx-own: 1\n```",
        '```JSON title="a b.json" {1,3}\n{"name": "a"}\n```',
        '~~~jsonc\n{"name": "a"} // a note\n~~~',
        '```toml\nname = "a"\n```',
        "```yaml fails\nname: 1\n```",
        "```yaml fails=ERR_FIELD_UNLISTED\nname: a\nport: 1\n```",
        "```yaml at=/servers/0\nport: 80\n```",
        "```yaml at=/servers/0 fails=ERR_FIELD_ABSENT\n{}\n```",
        "```yaml family=server\nport: 80\n```",
        "```yaml plain\nname: 1\n```",
    ],
)
def test_a_block_that_is_as_its_words_say_is_judged_and_passes(judge, block):
    assert judge(block) == ([], 1, 0)


@pytest.mark.parametrize(
    ("block", "problem"),
    [
        ("```yaml\nname: a\nservers:\n  - port: eighty\n```", "6:11: ERR_BAD_VALUE"),
        ("- So:\n\n  ```yml\n  name: 1\n  ```", "6:9: ERR_BAD_VALUE"),
        ("> ```yml\n> name: 1\n> ```", "4:9: ERR_BAD_VALUE"),
        ("```yaml\nname: a\n---\nname: 1\n```", "6:7: ERR_BAD_VALUE"),
        ("```yaml\nname: a\nname: b\n```", "5:1: ERR_REPEATED_KEY"),
        ('```json\n{\n  "name": "a",\n}\n```', "ERR_UNREADABLE"),
        ("```yaml at=/servers\n- port: 1\n- port: no\n```", "5:9: ERR_BAD_VALUE"),
        ("```yaml at=/server\n[]\n```", "3: this block cannot be judged: at=/server is no place"),
        ("```yaml fails\nname: a\n```", "3: this block is marked as failing, but does not give an"),
        ("```yaml fails=ERR_BAD_VALUE\nname: 1\nport: 1\n```", "5:1: ERR_FIELD_UNLISTED"),
        ("```yaml family=servr\nport: 1\n```", 'did you mean "server"'),
        ("```json plain\n{\n```", "does not parse"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fault_is_reported_at_its_line_in_the_page(judge, block, problem, line_end):
    [found], judged, _ = judge(f"\ufeff# Sites\n\n{block}\n".replace("\n", line_end))
    assert (problem in found, judged) == (True, 1), found


@pytest.mark.parametrize(
    "text", ["port: 80", "name: a\non: push", "- name: 1", "", "name: [a, ...\nservers: {"]
)
def test_a_block_of_something_else_is_counted_as_passed_over(judge, text):
    assert judge(f"```yaml\n{text}\n```\n\n```sh\nname: 1\n```") == ([], 0, 1)


def test_of_several_schemas_with_its_keys_one_has_to_accept_a_block(judge):
    shared = MANIFEST + 'markdown = ["docs/**/*.md"]', {"properties": {"port": {"type": "string"}}}
    assert judge("```yaml\nport: http\n```\n```yaml\nport: 80\n```", *shared) == ([], 2, 0)
    assert len(judge("```yaml\nport: []\n```", *shared)[0]) == 1
