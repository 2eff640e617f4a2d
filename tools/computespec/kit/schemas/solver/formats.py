"""Formats, when they assert. The engine says which strings have one, so little is proved."""

from computespec.kit.schemas.compiled import compiled_test
from computespec.kit.schemas.solver.terms import TRUE, Op, Term, Terms

# Strings to try for each format that the engine knows.
SAMPLES = {
    "date": ("2000-01-01",),
    "time": ("00:00:00Z", "00:00:00+01:00"),
    "date-time": ("2000-01-01T00:00:00Z", "2000-01-01T00:00:00.000+01:00"),
    "duration": ("P1D", "PT1H"),
    "email": ("a@example.org",),
    "idn-email": ("a@example.org", "é@example.org"),
    "hostname": ("a", "example.org"),
    "idn-hostname": ("a", "é.example.org"),
    "ipv4": ("192.0.2.1",),
    "ipv6": ("::1", "2001:db8::1"),
    "uri": ("https://example.org/", "http://example.org/", "urn:a:b"),
    "uri-reference": ("a", "/a", "#a"),
    "iri": ("https://example.org/", "https://example.org/é"),
    "iri-reference": ("a", "é"),
    "uri-template": ("a", "{a}"),
    "json-pointer": ("", "/a"),
    "relative-json-pointer": ("0", "1/a"),
    "regex": ("a", "^a$"),
    "uuid": ("00000000-0000-4000-8000-000000000000",),
}
# Strings that few formats have.
ODD_STRINGS = ("a", "", "\\", "(", "%")
# By RFC 3986 and RFC 3987, a string of the first has the others too.
_WIDER = {
    "uri": ("uri-reference", "iri", "iri-reference"),
    "uri-reference": ("iri-reference",),
    "iri": ("iri-reference",),
}


def format_term(terms: Terms, name: str) -> Term:
    if name not in SAMPLES:
        return TRUE
    has = terms.all(terms.atom(Op.FORMAT, each) for each in (name, *_WIDER.get(name, ())))
    return terms.implies(terms.kind("string"), has)


def has_format(name: str, text: str) -> bool:
    return compiled_test({"format": name}, formats=True)(text)
