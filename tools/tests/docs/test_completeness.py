"""The hand-written lists in the docs keep up with the tool and with each other."""

import argparse
import re

from computespec.cli.main import build_parser
from computespec.kit.engine.locating import installed
from support import REPOSITORY

DOCS = REPOSITORY / "docs"
# Those of Slurm's commands, and of the scripts in tools/.
OTHER_PROGRAMS_FLAGS = {"--duplicates", "--error", "--two-nodes"}


def commands(parser, words=()):
    """Each command that can be run, such as `slurm serve`, with its parser."""
    groups = [each for each in parser._actions if isinstance(each, argparse._SubParsersAction)]
    if not groups:
        yield " ".join(words), parser
    for group in groups:
        for name, inner in group.choices.items():
            yield from commands(inner, (*words, name))


def test_the_page_of_commands_has_a_row_for_each():
    text = (DOCS / "commands.md").read_text(encoding="utf-8")
    names = dict(commands(build_parser()))
    assert "slurm serve" in names
    assert [name for name in names if not re.search(rf"^\| `{name}[ `].*\]\(", text, re.M)] == []


def test_every_flag_that_a_sentence_names_exists():
    parsers = [parser for _, parser in commands(build_parser())]
    flags = {flag for parser in parsers for flag in parser._option_string_actions}
    for page in DOCS.glob("*.md"):
        named = set(re.findall(r"`(--[a-z][a-z-]*)", page.read_text(encoding="utf-8")))
        assert named - flags - OTHER_PROGRAMS_FLAGS == set(), page.name


def test_the_text_names_each_file_that_a_block_stands_for():
    """Only the site shows a block's title."""
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        titles = re.findall(r'^```\w+ title="([^"]+)"', text, re.M)
        assert [title for title in titles if f"`{title}`" not in text] == [], page.name


def test_the_site_has_a_place_for_every_page():
    site = installed().manifest.site
    placed = {site.home, *(page for pages in site.navigation.values() for page in pages)}
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} - placed == set()
