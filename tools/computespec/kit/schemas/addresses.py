"""The addresses of schemas: URI references, spelt so that equivalent ones are equal.

`urllib.parse.urljoin`, on which `referencing` builds, leaves a reference unresolved under any
scheme that it has not heard of, so `uritools` resolves them.
"""

import re
from urllib.parse import unquote

from uritools import urisplit, uriunsplit

_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_UNRESERVED = re.compile("[-._~A-Za-z0-9]")


def split_fragment(reference: str) -> tuple[str, str]:
    """The address, and the fragment with its percent-escapes decoded."""
    address, _, fragment = reference.partition("#")
    return address, unquote(fragment)


def join(base: str, address: str) -> str:
    """Make `address` absolute, and normalise its case and its escapes. Neither has a fragment."""
    joined = urisplit(base).transform(_ESCAPE.sub(_normal_escape, address), strict=True)
    scheme, authority, path, query, _ = joined
    if authority:
        user, at, host = authority.rpartition("@")
        authority = user + at + host.lower()
    return uriunsplit((scheme and scheme.lower(), authority, path, query, None))


def folder(address: str) -> str:
    """The address up to and with its path's last slash. Empty if there is none, as in a URN."""
    head, slash, _ = address.partition("?")[0].rpartition("/")
    return address + "/" if head.endswith(":/") else head + slash


def has_host(address: str) -> bool:
    return bool(urisplit(address).authority)


def _normal_escape(escape: re.Match[str]) -> str:
    character = unquote(escape[0])
    return character if _UNRESERVED.fullmatch(character) else escape[0].upper()
