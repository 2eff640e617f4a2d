"""Splices Markdown into prose, and YAML syntax into a file's text."""

import re
from collections.abc import Sequence
from random import Random

# Text with one of these is taken for Markdown.
MARKDOWN = re.compile(r"\]\(|\]:|<[a-zA-Z/!?]|`|^#+ |^[-*>] ", re.MULTILINE)
_DESTINATION = re.compile(r"(?<=\]\()[^()\s]+|(?<=\]: )\S+")
_SCHEMES = ("https://", "http://", "HTTPS://", "mailto:", "javascript:", "data:", "ftp://", "//")
_PREFIXES = ("", "", "", "x", "x:", "x/", "./", "../", "#", "?", " ", "javascript:")
_LINKS = (
    *("[a]({})", "![a]({})") * 3,
    "[a](<{}>)",
    '[a]({} "t")',
    "[![a]({})](#b)",
    "![[a]({})](#b)",
    "<{}>",
    "[r]\n\n[r]: {}",
    "![r][]\n\n[R]: {}",
    "[r]: {}",
    '<a href="{}">',
)
_WRAPPERS = (
    *("{}",) * 8,
    *("`{}`", "``{}`", "\\{}", "*{}*", "[{}]", "<!-- {} -->", "```\n{}\n```", "~~~\n{}"),
    *("    {}", "   {}", "\t{}", "> {}", "- {}", "1. a\n\n   {}", "# {}", "{}\n===", "<div>\n{}"),
)
_JOINTS = ("\n\n", "\n\n", "\n", " ", "", "\r\n")
_YAML_VALUES = (
    *("~", "null", "Null", "yes", "off", "True", "0o17", "017", "0x1F", "1_000", "1e3", "1.", "+1"),
    *(".5", "-0", ".inf", ".nan", "1e400", "2001-01-01", "12:30", "''", "[]", "{}", "*a", "=", "-"),
    *('"\\ud800"', '"\\x41\\e"', "a: b", "a #b", "a#b", "[a, b,]", "{a}", "|", ">-"),
)
_YAML_PREFIXES = ("&a ", "!!str ", "!!int ", "!x ", "! ", "? ", "- ", "\t", "# ", "'", '"', "|\n  ")
_YAML_LINES = ("---", "...", "%YAML 1.2\n---", "%YAML 1.1\n---", "<<: {}", "1: a", "? [a]", "# a")


def joined(random: Random, one: str, other: str) -> str:
    first, second = random.sample((one, other), 2)
    return first + random.choice(_JOINTS) + second


def with_markdown(random: Random, text: str, paths: Sequence[str]) -> str:
    """The text with a link or image added, or wrapped. A link may name one of `paths`."""
    known = [*_DESTINATION.findall(text), *paths] or ["a.png"]
    if random.random() < 0.5:
        destination = random.choice(_PREFIXES) + random.choice(_SCHEMES) + "example.org/a"
    else:
        folder, slash, name = random.choice(known).rpartition("/")
        destination = folder + slash + random.choice(("", "", "other-", "sub/")) + name
    piece = text if random.random() < 0.15 else random.choice(_LINKS).format(destination)
    wrapped = random.choice(_WRAPPERS).format(piece)
    return wrapped if piece is text else joined(random, text, wrapped)


def with_syntax(random: Random, text: str) -> str:
    lines = text.split("\n")
    at = random.randrange(len(lines))
    line = lines[at]
    key, colon, value = line.rpartition(": ")
    indent = line[: len(line) - len(line.lstrip(" "))]
    lines[at] = random.choice(
        (
            key + colon + random.choice(_YAML_VALUES),
            key + colon + random.choice(_YAML_VALUES),
            key + colon + random.choice(_YAML_PREFIXES) + value,
            indent + random.choice(_YAML_PREFIXES) + line.lstrip(" "),
            f"{random.choice(('', indent))}{random.choice(_YAML_LINES)}\n{line}",
            f"{line}\n{line}",
            random.choice((f" {line}", line[1:], f"{line} # a", f"{line}\r", "")),
        )
    )
    return "\n".join(lines)
