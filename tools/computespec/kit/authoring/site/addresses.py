"""The lasting addresses of schemas: each release, each major version's newest, and each `$id`."""

import json
from urllib.parse import unquote, urljoin

from computespec.kit.authoring.editors.catalog import CATALOG
from computespec.kit.authoring.releases.records import RECORDS, Released
from computespec.kit.base.files import json_bytes
from computespec.kit.base.text import quote
from computespec.kit.engine.parsing import read_document

_OF_THE_LAYOUT = ("assets", "search", "sitemap.xml")


def release_path(released: Released) -> str:
    return f"{RECORDS}/{released.family}/{released.number}.schema.json"


def newest_release_path(released: Released) -> str:
    return f"{RECORDS}/{released.family}/{released.part.version}.schema.json"


def release_files(releases: list[Released]) -> dict[str, bytes]:
    """`releases` are oldest first, so the newest is the last to take a major version's path."""
    files = {}
    for each in releases:
        files[release_path(each)] = files[newest_release_path(each)] = each.schema()
    return files


def absolute_catalog(catalog: bytes, site_url: str) -> bytes:
    value, address = json.loads(catalog), site_url + CATALOG
    for entry in value["schemas"]:
        entry["url"] = urljoin(address, entry["url"])
        entry["versions"] = {name: urljoin(address, url) for name, url in entry["versions"].items()}
    return json_bytes(value)


def identifier_in(data: bytes, path: str) -> str | None:
    """The `$id` of a published schema, or the `id` that Draft 4 has."""
    value = read_document(data, path).value
    found = value.get("$id", value.get("id")) if isinstance(value, dict) else None
    return found if isinstance(found, str) else None


def at_their_ids(
    schemas: dict[str, bytes], others: list[str], site_url: str
) -> tuple[dict[str, bytes], list[str]]:
    """Place each schema whose `$id` is beneath the site, and say which cannot be placed.

    Of several with one `$id`, the last is served. `others` are the site's other paths.
    """
    identifiers = {path: identifier_in(data, path) for path, data in schemas.items()}
    served = {name: schemas[path] for path, name in identifiers.items() if name}
    taken = {*schemas, *others, *_OF_THE_LAYOUT}
    files, problems = {}, []
    for identifier, data in served.items():
        path = _beneath(site_url, identifier)
        if path is None or identifiers.get(path) == identifier:
            continue
        if any(step[:1] in ("", ".") or "\0" in step for step in path.split("/")):
            problems.append(f"the $id {quote(identifier)} cannot be the address of a file")
        elif any(f"{path}/".startswith(f"{t}/") or t.startswith(f"{path}/") for t in taken):
            problems.append(f"the $id {quote(identifier)} is taken by another part of the site")
        else:
            files[path] = data
            taken.add(path)
    return files, problems


def _beneath(site_url: str, identifier: str) -> str | None:
    """The scheme is not compared, since a host sends `http` on to `https`."""
    host, _, top = unquote(site_url).partition("://")[2].partition("/")
    own_host, _, path = unquote(identifier.rstrip("#")).partition("://")[2].partition("/")
    is_beneath = own_host.lower() == host.lower() and path.startswith(top)
    return path.removeprefix(top) if is_beneath else None
