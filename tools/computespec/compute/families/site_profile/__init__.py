"""Site profiles: a place where jobs run, and the sentence that credits it."""

import os
import posixpath
from collections.abc import Iterator

from computespec.compute.families.layout import SITES_FOLDER
from computespec.compute.families.site_profile.patterns import PatternError, compile_pattern
from computespec.rules import Deferred, Definition, Document, Finding, needs_root, quote

SUFFIX = ".yaml"
BUILT_IN = os.path.join(os.path.dirname(__file__), "built_in")


def built_in_names() -> list[str]:
    files = (name for name in os.listdir(BUILT_IN) if name.endswith(SUFFIX))
    return sorted(name.removesuffix(SUFFIX) for name in files)


def find_root(path: str) -> str | None:
    package, folder = posixpath.split(posixpath.dirname(path))
    return package if folder == SITES_FOLDER else None


def acknowledgement_links_the_site(document: Document) -> Iterator[Finding]:
    link = f"[{document.value['title']}]({document.value['url']})"
    if link not in document.value["acknowledgement"]:
        message = f'"acknowledgement" must contain the link from "title" to "url": {link}'
        yield Finding("SITE-ACK-002", "/acknowledgement", message)


def pattern_is_usable(document: Document) -> Iterator[Finding]:
    try:
        compile_pattern(document.value["mention_pattern"])
    except PatternError as error:
        yield Finding("SITE-PATTERN-001", "/mention_pattern", f'"mention_pattern" {error}')


def pattern_matches_the_acknowledgement(document: Document) -> Iterator[Finding]:
    try:
        pattern = compile_pattern(document.value["mention_pattern"])
    except PatternError:
        return
    if not pattern.search(document.value["acknowledgement"].encode()):
        message = (
            '"mention_pattern" does not match "acknowledgement", so it would not notice '
            "the site's own sentence in a README"
        )
        yield Finding("SITE-PATTERN-002", "/mention_pattern", message)


@needs_root("SITE-NAME-002")
def name_is_the_file_name(document: Document) -> Iterator[Finding]:
    name, file = document.value["name"], posixpath.basename(document.path)
    if file != name + SUFFIX:
        message = (
            f'"name" is {quote(name)}, so the file must be called {name}{SUFFIX}, not {quote(file)}'
        )
        yield Finding("SITE-NAME-002", "/name", message)


def name_is_not_built_in(document: Document) -> Iterator[Finding | Deferred]:
    name = document.value["name"]
    if name in built_in_names():
        message = f'"name" is {quote(name)}, which is built in; drop this file or rename the site'
        yield from _if_a_packages_own(document, Finding("SITE-OWN-001", "/name", message))


def scheduler_is_slurm(document: Document) -> Iterator[Finding | Deferred]:
    scheduler = document.value["scheduler"]
    if scheduler != "slurm":
        message = f'"scheduler" must be "slurm": {quote(scheduler)} is for built-in profiles only'
        yield from _if_a_packages_own(document, Finding("SITE-OWN-002", "/scheduler", message))


def acknowledgement_has_no_placeholder(document: Document) -> Iterator[Finding | Deferred]:
    if "{runs}" in document.value["acknowledgement"]:
        message = '"acknowledgement" holds {runs}, which is filled in for built-in profiles only'
        yield from _if_a_packages_own(
            document, Finding("SITE-OWN-003", "/acknowledgement", message)
        )


def _if_a_packages_own(document: Document, finding: Finding) -> Iterator[Finding | Deferred]:
    """Give the finding unless the profile is built in, which only its folder shows."""
    if document.root is None:
        yield Deferred(finding.requirement, "root")
    elif find_root(document.path) is not None:
        yield finding


DEFINITION = Definition(
    rules=(
        acknowledgement_links_the_site,
        pattern_is_usable,
        pattern_matches_the_acknowledgement,
        name_is_the_file_name,
        name_is_not_built_in,
        scheduler_is_slurm,
        acknowledgement_has_no_placeholder,
    ),
    find_root=find_root,
)
