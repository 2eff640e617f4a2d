"""A part of the specification as a page: its prose, with cases beneath each requirement."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.links import page_of
from computespec.kit.authoring.site.pages import Page
from computespec.kit.authoring.site.rendering import Renderer, html_block
from computespec.kit.base.files import read_text
from computespec.kit.engine.index import Requirement

# The paragraph of a requirement: its id, its sentence, and its kind on a new line.
_REQUIREMENT = re.compile(
    r"\*\*\S+\*\* (?P<sentence>.*)\n\*(?:Rule, \w+|Permission|Duty|Capability)"
    r"(?::\s(?P<reports>.+))?\.\*",
    re.S,
)


def part_page(context: Context, part: str, version: str) -> Page:
    specification = context.specification
    prose = read_prose(specification, part, version)
    renderer = context.renderer(prose.path)
    starts = {line - 1: name for name, line in prose.lines.items()}
    tokens = renderer.parse(read_text(specification.root / prose.path))
    family = next(
        (f for f in specification.families if (f.name, f.version) == (part, version)), None
    )
    banner = context.templates.fill("release", index=prose.index, family=family)
    blocks, kept = list(_top_level(tokens)), []
    while blocks:
        block = blocks.pop(0)
        if name := starts.get((block[0].map or [-1])[0]):
            requirement = specification.all_requirements[name]
            note = blocks.pop(0) if requirement["note"] else []
            block = [html_block(_card(context, renderer, requirement, block[1].content, note))]
        elif len(block) == 3 and block[1].content == f"Release {prose.index['release']}":
            block = [html_block(banner)]
        kept += block
    return Page(page_of(prose.path), prose.index["title"], renderer.render(kept))


def _top_level(tokens: list[Token]) -> Iterator[list[Token]]:
    block: list[Token] = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _card(
    context: Context, renderer: Renderer, requirement: Requirement, text: str, note: list[Token]
) -> str:
    name, evidence = requirement["id"], context.evidence
    written = _REQUIREMENT.fullmatch(text)
    assert written, "read_prose has checked its form"
    # A case that many requirements cite is shown in full once, and wherever it is the best example.
    chosen = evidence.pair(name)
    groups = {}
    for label, cases in (("failing", evidence.failing(name)), ("passing", evidence.passing(name))):
        shown = [case for case in cases if case in chosen]
        shown += [case for case in cases if case not in chosen and context.links.home(case) == name]
        groups[label] = shown, [case for case in cases if case not in shown]
    listed = {case.name for group in groups.values() for cases in group for case in cases}
    groups["related"] = [c for c in context.homed.get(name, []) if c.name not in listed], []
    return context.templates.fill(
        "requirement",
        requirement=requirement,
        sentence=renderer.inline(written["sentence"]),
        reports=renderer.inline(written["reports"] or ""),
        note=Markup(renderer.render(note)),
        reason=renderer.inline(evidence.requirements[name]["reason"] or ""),
        groups=groups,
        chosen=chosen,
    )
