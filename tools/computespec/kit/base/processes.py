"""Starting and ending other people's programs, and saying what became of them."""

import contextlib
import errno
import os
import shlex
import shutil
import signal

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote

# How much of a program's standard error is kept as evidence.
KEPT_STDERR = 4096


def split_command(text: str, flag: str) -> list[str]:
    """Words, quoted as in a POSIX shell. Nothing is expanded and no shell runs."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise ToolError(f"{flag} {quote(text)}: {str(error).lower()}") from None
    if not words:
        raise ToolError(f"{flag} needs a command to run")
    return words


def require_program(program: str) -> None:
    if shutil.which(program) is None:
        code = errno.EACCES if "/" in program and os.path.exists(program) else errno.ENOENT
        raise cannot_start(program, OSError(code, os.strerror(code)))


def kill_group(leader: int) -> None:
    """End a process group, whether or not its leader has exited."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def cannot_start(program: str, error: OSError) -> ToolError:
    exists = os.path.isfile(program)
    cause = error.strerror or "unknown cause"
    if error.errno == errno.EACCES:
        cause = "it is not executable; use chmod +x, or put its interpreter first"
    elif error.errno == errno.ENOEXEC:
        cause = "it has no #! line; add one, or put its interpreter first"
    elif error.errno == errno.ENOENT and "=" in program:
        cause = "no such command; no shell is used, so set a variable with `env NAME=VALUE ...`"
    elif error.errno == errno.ENOENT and "/" in program:
        cause = "the interpreter on its #! line was not found" if exists else "no such file"
    elif error.errno == errno.ENOENT:
        hint = f"write ./{program}" if exists else "check its spelling and that it is installed"
        cause = f"no such command on PATH; {hint}"
    return ToolError(f"cannot start {program}: {cause}")
