"""What the platform knows of an endpoint, and which of that an output reads."""

from typing import Any, Literal, NamedTuple

from computespec.compute.families.placeholders import Placeholder, Template, scan

URL_ADDRESSED = ("HTTP", "HTTPS", "WS", "GRPC")
PORT_ADDRESSED = ("TCP", "UDP")
HTTP_ROUTED = ("HTTP", "HTTPS", "WS")


class Property(NamedTuple):
    type: str
    # The protocols of the endpoints that have it.
    protocols: tuple[str, ...]
    # A public address.
    public: bool = False
    # The `viewerIdentity` that a blueprint selects, and the claim that it releases, to supply it.
    viewer: Literal["HEADER", "ASSERTION", "OIDC"] | None = None
    claim: Literal["EMAIL", "NAME"] | None = None
    sensitive: bool = False


_ANY = URL_ADDRESSED + PORT_ADDRESSED
_HEADER = Property("string", HTTP_ROUTED, viewer="HEADER")
_ASSERTION = Property("string", HTTP_ROUTED, viewer="ASSERTION")
_OIDC = Property("string", HTTP_ROUTED, viewer="OIDC")

PROPERTIES = {
    "privateHostname": Property("string", _ANY),
    "privatePort": Property("integer", _ANY),
    "privateAddress": Property("string", _ANY),
    "publicURL": Property("string", URL_ADDRESSED, public=True),
    "publicHostname": Property("string", URL_ADDRESSED, public=True),
    "publicAddress": Property("string", PORT_ADDRESSED, public=True),
    "publicPort": Property("integer", PORT_ADDRESSED, public=True),
    "viewerIdentityHeader": _HEADER,
    "trustedProxyCIDRs": _HEADER._replace(type="array"),
    "viewerEmailHeader": _HEADER._replace(claim="EMAIL"),
    "viewerNameHeader": _HEADER._replace(claim="NAME"),
    "viewerAssertionHeader": _ASSERTION,
    "viewerAssertionIssuer": _ASSERTION,
    "viewerAssertionAudience": _ASSERTION,
    "viewerAssertionKeysURL": _ASSERTION,
    "oidcIssuerURL": _OIDC,
    "oidcClientID": _OIDC,
    "oidcClientSecret": _OIDC._replace(sensitive=True),
}


def template_of(output: dict[str, Any], pointer: str = "") -> Template:
    return scan(output["from"]["template"], pointer, ("self",))


def read_by(placeholder: Placeholder) -> tuple[str, str] | None:
    """The endpoint and the property that a placeholder names, if its path has that shape."""
    match placeholder.path:
        case ("endpoints", endpoint, name):
            return endpoint, name
    return None


def endpoint_reads(output: dict[str, Any]) -> list[tuple[str, str]]:
    origin = output["from"]
    if "template" in origin:
        return list(filter(None, map(read_by, template_of(output).placeholders)))
    return [(origin["endpoint"], origin["property"])] if "endpoint" in origin else []
