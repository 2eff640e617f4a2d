"""A part of the specification as a page: its prose, with cases beneath each requirement."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from computespec.kit.authoring.explain.evidence import part_of
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.pages import Page
from computespec.kit.authoring.site.rendering import Renderer, html_block
from computespec.kit.base.files import read_text
from computespec.kit.engine.parts import Part

# The paragraph of a requirement: its id, its sentence, and its kind on a new line.
_REQUIREMENT = re.compile(
    r"\*\*\S+\*\* (?P<sentence>.*)\n\*(?:Rule, \w+|Permission|Duty|Capability)"
    r"(?::\s(?P<reports>.+))?\.\*",
    re.S,
)


def part_page(context: Context, part: Part) -> Page:
    prose, title = context.prose[part], context.title(part)
    renderer = context.renderer(prose.path)
    starts = {line - 1: name for name, line in prose.lines.items()}
    tokens = renderer.parse(read_text(context.specification.root / prose.path))
    banner = context.templates.fill("release.html", index=prose.index, part=part)
    blocks, kept = list(_top_level(tokens)), []
    while blocks:
        block = blocks.pop(0)
        if name := starts.get((block[0].map or [-1])[0]):
            has_note = context.specification.all_requirements[part.scoped(name)]["note"]
            note = blocks.pop(0) if has_note else []
            block = [
                html_block(_card(context, renderer, part.scoped(name), block[1].content, note))
            ]
        elif block[0].tag == "h1":
            block[1:2] = [html_block(renderer.inline(title))]
        elif len(block) == 3 and block[1].content == f"Release {prose.index['release']}":
            block = [html_block(banner)]
        kept += block
    return Page(context.links.page(prose.path), title, renderer.render(kept))


def _top_level(tokens: list[Token]) -> Iterator[list[Token]]:
    block: list[Token] = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _card(context: Context, renderer: Renderer, name: str, text: str, note: list[Token]) -> str:
    requirement, evidence = context.specification.all_requirements[name], context.evidence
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
        "requirement.html",
        requirement=requirement,
        name=name,
        version=part_of(requirement).version,
        sentence=renderer.inline(written["sentence"]),
        reports=renderer.inline(written["reports"] or ""),
        note=Markup(renderer.render(note)),
        reason=renderer.inline(evidence.requirements[name]["reason"] or ""),
        groups=groups,
        chosen=chosen,
    )
