"""Reads a job's log as GitHub's runner does."""

import re
from typing import NamedTuple
from urllib.parse import unquote


class Command(NamedTuple):
    name: str
    properties: dict[str, str]
    message: str


def commands_in(log):
    commands, resume = [], None
    for line in re.split(r"\r\n|\r|\n", log):
        if match := re.match(r"\s*::(.*?)::(.*)", line):
            name, _, pairs = match[1].partition(" ")
            split = (pair.partition("=") for pair in pairs.split(",") if pair)
            properties = {key: _decoded(value, "|2C|3A") for key, _, value in split}
            command = Command(name, properties, _decoded(match[2]))
        elif match := re.search(r"##\[(.*?)\](.*)", line):
            command = Command(match[1], {}, match[2])
        else:
            continue
        if resume:
            resume = None if command.name == resume else resume
        elif command.name == "stop-commands":
            resume = command.message
        else:
            commands.append(command)
    assert resume is None, "the job's later steps could give no command"
    return commands


def _decoded(text, more=""):
    return re.sub(f"%(25|0D|0A{more})", lambda escape: unquote(escape[0]), text)
