"""The official metaschemas, and what one of an author's own makes of its draft."""

import re

from computespec.kit.base.text import quote
from computespec.kit.base.values import mapping_at
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import Draft, with_vocabularies

OFFICIAL = ("http://json-schema.org/", "https://json-schema.org/")
_KNOWN_VOCABULARY = r"https?://(json-schema\.org|spec\.openapis\.org)/"


def official_document(address: str) -> SchemaDocument | None:
    if not address.startswith(OFFICIAL):
        return None
    from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

    for known in (start + address.partition(".org/")[2] for start in OFFICIAL):
        if known in REGISTRY:
            return SchemaDocument(known, REGISTRY.contents(known))
    return None


def draft_described_by(metaschema: Origin) -> Draft:
    draft = metaschema.document.scope(metaschema.pointer).draft
    vocabularies = mapping_at(metaschema.value, "$vocabulary")
    return with_vocabularies(draft, vocabularies) if vocabularies and draft.year >= 2019 else draft


def require_known_vocabularies(dialect: Origin, metaschema: Origin) -> None:
    """Refuse a `$schema` whose keywords would be passed over in silence."""
    for address, is_required in mapping_at(metaschema.value, "$vocabulary").items():
        if is_required is True and not re.match(_KNOWN_VOCABULARY, address):
            raise dialect.error(
                f"its $schema requires the vocabulary {quote(address)}, whose keywords are "
                "not known here; to pass over them, name a draft with --dialect"
            )
