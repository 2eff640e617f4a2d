"""URI references, resolved as RFC 3986 says.

`urllib.parse.urljoin`, on which `referencing` builds, leaves a reference unresolved under any
scheme that it has not heard of.
"""

import re
from urllib.parse import unquote

# Any text matches, so a reference that is not quite a URI, such as `Page<Item>`, still resolves.
_COMPONENTS = re.compile(r"([A-Za-z][-+.A-Za-z0-9]*:)?(//[^/?]*)?([^?]*)(\?.*)?", re.DOTALL)
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_UNRESERVED = re.compile("[-._~A-Za-z0-9]")


def split_fragment(reference: str) -> tuple[str, str]:
    """The address, and the fragment with its percent-escapes decoded."""
    address, _, fragment = reference.partition("#")
    return address, unquote(fragment)


def join(base: str, address: str) -> str:
    """`address` made absolute, and spelt so that equivalent addresses are equal. No fragments."""
    scheme, authority, path, query = _components(_ESCAPE.sub(_normal_escape, address))
    if not scheme:
        scheme, base_authority, base_path, base_query = _components(base)
        if not authority:
            authority = base_authority
            if not path:
                path, query = base_path, query or base_query
            elif not path.startswith("/"):
                path = folder(base_path or ("/" if authority else "")) + path
    user, at, host = authority.rpartition("@")
    return f"{scheme.lower()}{user}{at}{host.lower()}{_without_dots(path)}{query}"


def folder(address: str) -> str:
    """Up to and with the last slash of the path. Empty if there is none, as in a URN."""
    head, slash, _ = address.partition("?")[0].rpartition("/")
    return address + "/" if head.endswith(":/") else head + slash


def is_relative_path(address: str) -> bool:
    scheme, authority, path, _ = _components(address)
    return not (scheme or authority or path.startswith("/"))


def has_host(address: str) -> bool:
    return _components(address)[1] not in ("", "//")


def _components(address: str) -> tuple[str, ...]:
    found = _COMPONENTS.fullmatch(address)
    assert found
    return found.groups("")


def _normal_escape(escape: re.Match[str]) -> str:
    character = unquote(escape[0])
    return character if _UNRESERVED.fullmatch(character) else escape[0].upper()


def _without_dots(path: str) -> str:
    root = "/" if path.startswith("/") else ""
    segments = path.removeprefix(root).split("/")
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return root + "/".join(kept)
