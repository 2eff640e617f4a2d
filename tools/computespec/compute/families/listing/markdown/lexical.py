"""CommonMark's grammar of raw HTML, autolinks, escapes and entities.

markdown-it's own differs from it in white space, control characters and the length of an entity,
and changes from one release to the next.
"""

import re
from html.entities import html5

ESCAPE = r"\\[!-/:-@\[-`{-~]"
_NAME = "[A-Za-z][A-Za-z0-9-]*+"
_VALUE = r"""[^ \t\n"'=<>`]++|'[^']*+'|"[^"]*+\""""
_ATTRIBUTE = rf"[ \t\n]++[A-Za-z_:][A-Za-z0-9_.:-]*+(?:[ \t\n]*+=[ \t\n]*+(?:{_VALUE}))?"
_TAG = rf"<{_NAME}(?:{_ATTRIBUTE})*+[ \t\n]*+/?>|</{_NAME}[ \t\n]*+>"
INLINE_HTML = re.compile(
    rf"{_TAG}|<!---?>|<!--.*?-->|<\?.*?\?>|<![A-Za-z][^>]*+>|<!\[CDATA\[.*?\]\]>", re.S
)
_VERBATIM = "(?ai:pre|script|style|textarea)"
_BLOCK_NAMES = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|"
    "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|"
    "hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|"
    "search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul"
)
# How each kind of HTML block starts and ends, and whether it may interrupt a paragraph.
HTML_BLOCKS = [
    (re.compile(start), re.compile(end), interrupts)
    for start, end, interrupts in (
        (f"<{_VERBATIM}(?:[ >]|$)", f"</{_VERBATIM}>", True),
        ("<!--", "-->", True),
        (r"<\?", r"\?>", True),
        ("<![A-Za-z]", ">", True),
        (r"<!\[CDATA\[", r"\]\]>", True),
        (f"</?(?ai:{_BLOCK_NAMES})(?: |/?>|$)", "^$", True),
        (f"(?:{_TAG}) *$", "^$", False),
    )
]
URI_AUTOLINK = re.compile(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\x00-\x20\x7f<>]*+)>")
_DOMAIN_LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
EMAIL_AUTOLINK = re.compile(
    rf"<([A-Za-z0-9.!#$%&'*+/=?^_`{{|}}~-]++@{_DOMAIN_LABEL}(?:\.{_DOMAIN_LABEL})*)>"
)
_ENCODED = re.compile(rf"{ESCAPE}|&(?:#([0-9]{{1,7}})|#[Xx]([0-9A-Fa-f]{{1,6}})|([A-Za-z0-9]++));")


def decoded(text: str) -> str:
    """The text with its backslash escapes and entities undone."""
    return _ENCODED.sub(_character, text)


def _character(encoded: re.Match[str]) -> str:
    written, decimal, hexadecimal, name = encoded.group(0, 1, 2, 3)
    if written.startswith("\\"):
        return written[1]
    if name:
        return html5.get(f"{name};", written)
    code = int(decimal) if decimal else int(hexadecimal, 16)
    is_character = 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF
    return chr(code) if is_character else "\ufffd"
