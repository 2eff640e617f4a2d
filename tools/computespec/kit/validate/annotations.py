"""A validation report as annotations, for GitHub and for SARIF."""

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from computespec.kit.base.output.annotations import Annotation, Location, Rule
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.results import Diagnostic, Result, severity_of
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.validate.report import Validation
from computespec.kit.validate.text import grounds, unchecked_in

_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s]+)\)")


def annotations(
    report: Validation, specification: Specification | None, url: str | None = None
) -> Iterator[Annotation]:
    """`url` is where the specification's repository is published; by default, its copy on disk."""
    top = _top(specification, url) if specification else ""
    found = [
        (result["file"], each, _judging(specification, result, each))
        for result in report["results"]
        for each in result["diagnostics"]
    ]
    # By code, then by scoped id.
    broken: dict[str, dict[str, Family]] = {}
    for _, each, family in found:
        broken.setdefault(each["code"], {})[family.scoped(each["requirement"])] = family
    rules = {code: _rule(code, broken[code], top) for code in broken}
    for file, each, family in found:
        yield _finding(file, each, family, rules[each["code"]], top)
    for result in report["results"]:
        for gap in unchecked_in(result):
            place = Location(result["file"], gap["line"], gap["column"])
            yield Annotation("note", "Not checked", f"not checked: {gap['reason']}", place)
    for notice in report["errors"]:
        yield Annotation(
            "error", "Could not be checked", notice["message"], Location(notice["file"])
        )
    for notice in report["skipped"]:
        yield Annotation("note", "Skipped", notice["message"], Location(notice["file"]))


def unchecked_notes(report: Validation) -> Iterator[Annotation]:
    """A note for each rule that a catalog could not decide."""
    for rule in report["capability"]["unchecked"] if "capability" in report else ():
        text = f"{rule['requirement']} was not checked, because a catalog cannot decide it"
        yield Annotation("note", "Not checked", text)


def core_page(specification: Specification | None, url: str | None = None) -> str:
    """The address of the prose that all families share, or nothing for bare schemas."""
    if not (specification and specification.families):
        return ""
    return f"{_top(specification, url)}/spec/{specification.families[0].core.key}/spec.md"


def _top(specification: Specification, url: str | None) -> str:
    # What is already a URL stays as it is; a space or a letter outside ASCII is encoded.
    top = quote(os.fsencode(url), "%/:@[]!$&'*+,;=") if url else specification.root.as_uri()
    return top.rstrip("/")


def _finding(file: str, diagnostic: Diagnostic, family: Family, rule: Rule, top: str) -> Annotation:
    requirement = diagnostic["requirement"]
    facts = {"requirement": requirement, "path": diagnostic["path"], "phase": diagnostic["phase"]}
    if family.has_prose:
        facts["helpUri"] = f"{top}/{family.requirement(requirement)['clause']}"
    related = []
    if (place := diagnostic.get("schema")) and place["line"]:
        related = [(Location(place["file"], place["line"], place["column"]), place["keyword"])]
    return Annotation(
        diagnostic["severity"],
        diagnostic["code"],
        diagnostic["message"],
        Location(file, diagnostic["line"], diagnostic["column"], diagnostic["source"]),
        rule,
        details=[grounds(diagnostic)],
        related=related,
        properties=facts,
    )


def _judging(specification: Specification | None, result: Result, diagnostic: Diagnostic) -> Family:
    """The family that judged a file; for one too broken to tell, the oldest that could have."""
    if specification is None or "rule" not in diagnostic:
        return _any_bare_schema()
    return next(
        family
        for family in specification.families
        if result["family"] in (None, family.name)
        and result["specVersion"] in (None, family.version)
        and diagnostic["requirement"] in family.requirements
    )


@cache
def _any_bare_schema() -> Family:
    """All bare schemas have the same codes and rules."""
    from computespec.kit.engine.bare import bare_family

    return bare_family(True)


def _rule(code: str, broken: dict[str, Family], top: str) -> Rule:
    """Viewers keep one rule for an id, so it states each requirement that gave the code."""
    rules = {name: broken[name].specification.all_requirements[name] for name in sorted(broken)}
    oldest = min(broken.values(), key=lambda family: family.part.major)
    rule = Rule(
        code,
        _plain(oldest.specification.all_codes[oldest.scoped(code)]["meaning"]),
        _plain("\n\n".join(f"{name}: {each['sentence']}" for name, each in rules.items())),
        level=severity_of(code),
    )
    if not oldest.has_prose:
        return rule
    clauses = {each["clause"] for each in rules.values()}
    page = clauses.pop() if len(clauses) == 1 else _page_declaring(code, oldest)
    linked = (
        f"[{name}]({top}/{each['clause']}): {_with_whole_links(each, top)}"
        for name, each in rules.items()
    )
    return rule._replace(markdown="\n\n".join(linked), url=f"{top}/{page}")


def _plain(markdown: str) -> str:
    return _LINK.sub(r"\1", markdown)


def _with_whole_links(requirement: Requirement, top: str) -> str:
    """A sentence's links are relative to its page, and a viewer shows it somewhere else."""
    page = requirement["clause"].partition("#")[0]

    def whole(link: re.Match[str]) -> str:
        words, target = link.groups()
        if re.match(r"[A-Za-z][\w+.-]*:", target):
            return link[0]
        path = page + target if target.startswith("#") else f"{posixpath.dirname(page)}/{target}"
        return f"[{words}]({top}/{posixpath.normpath(path)})"

    return _LINK.sub(whole, requirement["sentence"])


def _page_declaring(code: str, family: Family) -> str:
    specification = family.specification
    return next(
        f"spec/{part.key}/spec.md"
        for part in (family.core, family.part, *specification.parts)
        if any(each["code"] == code for each in specification.index(*part)["codes"])
    )
