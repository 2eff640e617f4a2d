import re

import pytest

from docs.transcripts import GUIDE, faults_in, fences, steps_of
from support import REPOSITORY, commit_all, copy_repository, git, write_files

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
_FOLDER = re.compile(r"(?<![\w/.-])(?:examples|schemas|spec|tools)/[\w-]+")
# All that a page which edits a blueprint's rules needs. Each command would read the others too.
_CASES = [f"conformance/{part}/v1" for part in ("core", "blueprint", "component")]


def name(page):
    return page.name


@pytest.mark.parametrize(
    "page", [page for page in PAGES if steps_of(page) and page != GUIDE], ids=name
)
def test_a_page_prints_what_it_shows(page, tmp_path):
    named = {path for step in steps_of(page) for path in _FOLDER.findall(step.command)}
    ours = {path for path in named if (REPOSITORY / path).exists()}
    git(tmp_path, "init", "--quiet")
    if any(path.startswith("spec/") for path in ours):
        copy_repository(tmp_path, ":!conformance/*/*", ":!tools")
        commit_all(copy_repository(tmp_path, *_CASES))
    elif ours:
        copy_repository(tmp_path, *ours)
    faults = list(faults_in(page, tmp_path))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_any_other_command_names_what_runs_it(page):
    lines = page.read_text(encoding="utf-8").splitlines()
    for fence in fences(page):
        if fence.info in ("sh", "bash", "shell"):
            above = next(line for line in reversed(lines[: fence.map[0]]) if line.strip())
            runner = re.fullmatch(r"\s*<!-- run by: (\S+) -->", above)
            assert runner, f"line {fence.map[0] + 1}"
            assert (REPOSITORY / runner[1]).is_file()


@pytest.mark.parametrize(
    ("transcript", "fault"),
    [
        ("$ echo one\ntwo", "did not print `two`"),
        ("$ printf 'a\\nb\\n'\nb\na", "did not print `a`"),
        ("$ false", "exited with 1"),
        ("$ false\n$ echo $?\n2", "did not print `2`"),
    ],
)
def test_a_wrong_transcript_is_caught(tmp_path, transcript, fault):
    write_files(tmp_path, {"page.md": f"```console\n{transcript}\n```\n"})
    [found] = faults_in(tmp_path / "page.md", tmp_path)
    assert fault in found
