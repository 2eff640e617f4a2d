"""Runs the commands that a Markdown page shows. The format is in docs/development.md."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from support import GIT_ENVIRONMENT, KEEP_BYTECODE, REPOSITORY

# Followed with the wheel, outside any checkout.
GUIDE = REPOSITORY / "docs" / "your-own-specification.md"
_END = "\x1e"


class Step(NamedTuple):
    command: str
    shown: list[str]


def fences(page):
    tokens = MarkdownIt("commonmark").parse(page.read_text(encoding="utf-8"))
    return [token for token in tokens if token.type == "fence"]


def steps_of(page):
    steps = []
    for fence in fences(page):
        if title := re.search(r'title="([^"]+)"', fence.info):
            path, text = shlex.quote(title[1]), shlex.quote(fence.content)
            steps.append(Step(f'mkdir -p "$(dirname {path})" && printf %s {text} > {path}', []))
        elif fence.info == "console":
            for line in fence.content.replace("\\\n", "").splitlines():
                if line.startswith("$ "):
                    steps.append(Step(line[2:].removeprefix("tools/run "), []))
                else:
                    steps[-1].shown.append(line)
    return steps


def faults_in(page, folder, installed=REPOSITORY / "tools"):
    """Run a page's commands in one shell, and say where it differs from what the page shows."""
    steps = steps_of(page)
    script = "".join(
        f'(exit "$status")\n{step.command}\nstatus=$?; printf "{_END}%s{_END}" "$status"\n'
        for step in steps
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {
        **os.environ,
        **GIT_ENVIRONMENT,
        **KEEP_BYTECODE,
        "PATH": path,
        "PYTHONPATH": str(installed),
    }
    done = subprocess.run(
        ["bash", "-c", f"exec 2>&1; status=0\n{script}"],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        timeout=1800,
    )
    parts = done.stdout.split(_END)
    following = [step.command for step in steps[1:]] + [None]
    outcomes = zip(steps, parts[:-1:2], parts[1::2], following, strict=True)
    for step, output, status, next_command in outcomes:
        if status != "0" and next_command != "echo $?":
            yield f"`{step.command}` exited with {status}:\n{output}"
        elif (line := _first_missing(step.shown, output)) is not None:
            yield f"`{step.command}` did not print `{line}`:\n{output}"


def _first_missing(shown, output):
    printed = iter(output.splitlines())
    for line in shown:
        if line.strip() not in ("", "..."):
            pattern = ".*".join(map(re.escape, line.rstrip().split("...")))
            if not any(re.fullmatch(pattern, each.rstrip()) for each in printed):
                return line
    return None
