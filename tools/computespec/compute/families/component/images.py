"""Words for an image reference that is malformed, in either version."""

import re

from computespec.rules import quote


def describe_bad_image(reference: str, pattern: str, *, needs_tag: bool = True) -> str:
    """Says which piece is at fault, in a reference that the schema has refused."""
    name, has_digest, digest = reference.partition("@")
    _, has_tag, tag = name.rpartition("/")[2].partition(":")
    if any(char.isspace() for char in reference):
        fault = "it holds a space or a line break"
    elif "://" in reference:
        fault = "it is not a URL, so leave out the scheme"
    elif has_digest and not re.fullmatch("sha256:[0-9a-f]{64}", digest):
        fault = 'a digest is "@sha256:" and 64 lowercase hex digits'
    elif has_tag and not re.fullmatch(r"\w[\w.-]{0,127}", tag, re.ASCII):
        fault = 'a tag is 1 to 128 letters, digits, "_", "." and "-", and starts with no "." or "-"'
    elif needs_tag and not (has_tag or has_digest):
        fault = 'it needs a tag, such as ":1.4.2", or an "@sha256:" digest'
    else:
        fault = (
            'after any "host:port/", each part of its path is lowercase letters, digits, '
            '"_", "." and "-", and starts with a letter or digit'
        )
    return f"{quote(reference)} is not a valid image reference: {fault}"
