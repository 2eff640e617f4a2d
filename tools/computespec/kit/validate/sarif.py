"""A validation report as a SARIF 2.1.0 log."""

import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote

from computespec.kit.base.output.sarif import Json, artifact, braces, log, message, region
from computespec.kit.base.trees import DISK
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.results import Diagnostic, Result, severity_of
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.validate.locations import in_checkout
from computespec.kit.validate.report import Validation
from computespec.kit.validate.text import grounds

_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s]+)\)")


def sarif_log(
    report: Validation, specification: Specification, *, complete: bool, url: str | None = None
) -> Json:
    """`url` is where the specification's repository is published; by default, its copy on disk."""
    # What is already a URL stays as it is; a space or a letter outside ASCII is encoded.
    top = quote(os.fsencode(url), "%/:@[]!$&'*+,;=") if url else specification.root.as_uri()
    top = top.rstrip("/")
    found = [
        (result["file"], each, _judging(specification, result, each))
        for result in report["results"]
        for each in result["diagnostics"]
    ]
    # By code, then by scoped id.
    broken: dict[str, dict[str, Family]] = {}
    for _, each, family in found:
        broken.setdefault(each["code"], {})[family.scoped(each["requirement"])] = family
    positions = {code: position for position, code in enumerate(sorted(broken))}
    driver: Json = {
        "rules": [_descriptor(code, broken[code], specification, top) for code in positions],
    }
    if (first := specification.families[0]).has_prose:
        driver["informationUri"] = f"{top}/spec/{first.core.key}/spec.md"
    results = [
        _result(file, each, family, positions[each["code"]], top) for file, each, family in found
    ]
    return log(driver, results, list(_notifications(report)), complete=complete)


def _judging(specification: Specification, result: Result, diagnostic: Diagnostic) -> Family:
    """For a file too broken to tell its family or version, the oldest that it could be."""
    return next(
        family
        for family in specification.families
        if result["family"] in (None, family.name)
        and result["specVersion"] in (None, family.version)
        and diagnostic["requirement"] in family.requirements
    )


def _descriptor(
    code: str, broken: dict[str, Family], specification: Specification, top: str
) -> Json:
    """Viewers keep one descriptor for an id, so it states each requirement that gave the code."""
    rules = {name: specification.all_requirements[name] for name in sorted(broken)}
    oldest = min(broken.values(), key=lambda family: family.part.major)
    clauses = {each["clause"] for each in rules.values()}
    page = clauses.pop() if len(clauses) == 1 else _page_declaring(code, oldest)
    plain = _plain("\n\n".join(f"{name}: {each['sentence']}" for name, each in rules.items()))
    linked = (
        f"[{name}]({top}/{each['clause']}): {_with_whole_links(each, top)}"
        for name, each in rules.items()
    )
    descriptor: Json = {
        "id": code,
        "shortDescription": {
            "text": _plain(specification.all_codes[oldest.scoped(code)]["meaning"])
        },
        "fullDescription": {"text": plain},
        "help": {"text": plain},
        "defaultConfiguration": {"level": severity_of(code)},
    }
    if oldest.has_prose:
        descriptor["helpUri"] = f"{top}/{page}"
        descriptor["help"]["markdown"] = braces("\n\n".join(linked))
    return descriptor


def _plain(markdown: str) -> str:
    return braces(_LINK.sub(r"\1", markdown))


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


def _result(file: str, diagnostic: Diagnostic, family: Family, position: int, top: str) -> Json:
    where = region(diagnostic["line"], diagnostic["column"], diagnostic["source"])
    requirement = diagnostic["requirement"]
    rule = grounds(diagnostic) if "schema" in diagnostic else f"rule {family.scoped(requirement)}"
    result: Json = {
        "ruleId": diagnostic["code"],
        "ruleIndex": position,
        "level": diagnostic["severity"],
        "message": message(f"{diagnostic['message']} ({rule})"),
        "locations": [{"physicalLocation": {**_artifact(file), "region": where}}],
        "properties": {
            "requirement": requirement,
            "path": diagnostic["path"],
            "phase": diagnostic["phase"],
        },
    }
    if family.has_prose:
        result["properties"]["helpUri"] = f"{top}/{family.requirement(requirement)['clause']}"
    if (place := diagnostic.get("schema")) and place["line"]:
        where = region(place["line"], place["column"] or 1)
        keyword = {"physicalLocation": {**_artifact(place["file"]), "region": where}}
        result["relatedLocations"] = [{**keyword, "message": message(place["keyword"])}]
    return result


def _notifications(report: Validation) -> Iterator[Json]:
    for level, notices in (("error", report["errors"]), ("note", report["skipped"])):
        for notice in notices:
            yield {
                "level": level,
                "message": message(f"{notice['file']}: {notice['message']}"),
                "locations": [{"physicalLocation": _artifact(notice["file"])}],
            }
    for rule in report["capability"]["unchecked"] if "capability" in report else ():
        text = f"{rule['requirement']} was not checked, because a catalog cannot decide it"
        yield {"level": "note", "message": message(text)}


def _artifact(file: str) -> Json:
    if DISK.is_piped(file):
        description = "standard input" if file == "-" else "a pipe"
        return {"artifactLocation": {"uri": "-", "description": {"text": description}}}
    return artifact(in_checkout(file))
