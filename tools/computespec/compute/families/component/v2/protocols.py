"""The members of each connection protocol."""

from typing import Literal, NamedTuple


class Member(NamedTuple):
    type: str = "string"
    presence: Literal["required", "defaulted", "optional", "derived"] = "required"
    sensitive: bool = False
    # The URL that a client sends its requests to.
    locator: bool = False


_TEXT = Member()
_SECRET = Member(sensitive=True)
_LOCATOR = Member(locator=True)
_PUBLIC_API = Member(presence="defaulted", locator=True)
_COMPOSED_URL = Member(presence="derived", sensitive=True)
_MODEL = {"baseURL": _LOCATOR, "apiKey": _SECRET, "model": _TEXT}

PROTOCOLS: dict[str, dict[str, Member]] = {
    "OPENAI_CHAT_COMPLETIONS": _MODEL,
    "ANTHROPIC_MESSAGES": _MODEL,
    "OPENAI_EMBEDDINGS": {**_MODEL, "dimensions": Member("integer")},
    "POSTGRES": {
        "host": _TEXT,
        "port": Member("integer"),
        "database": _TEXT,
        "username": _TEXT,
        "password": _SECRET,
        "sslMode": _TEXT,
        "url": _COMPOSED_URL,
    },
    "REDIS": {
        "host": _TEXT,
        "port": Member("integer"),
        "tls": Member("boolean"),
        "database": Member("integer", "defaulted"),
        "username": Member(presence="optional"),
        "password": Member(presence="optional", sensitive=True),
        "url": _COMPOSED_URL,
    },
    "S3": {
        "endpointURL": _LOCATOR,
        "region": _TEXT,
        "bucket": _TEXT,
        "accessKeyID": _TEXT,
        "secretAccessKey": _SECRET,
        "pathStyle": Member("boolean", "defaulted"),
    },
    "TELEGRAM_BOT": {"baseURL": _PUBLIC_API, "botToken": _SECRET},
    "SLACK_APP": {
        "baseURL": _PUBLIC_API,
        "botToken": _SECRET,
        "appToken": _SECRET,
        "signingSecret": _SECRET,
    },
    "DISCORD_BOT": {
        "baseURL": _PUBLIC_API,
        "botToken": _SECRET,
        "applicationID": _TEXT,
        "publicKey": _TEXT,
    },
}
