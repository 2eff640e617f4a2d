"""Runs git offline, and asks it about revisions and about what is deleted, renamed or ignored."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote

# Git sets these for its hooks, and they would override the folder that we were given.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
_DELETIONS = "diff", "--name-only", "--diff-filter=D", "--no-renames", "--relative", "-z"
_IGNORED = "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"
# A shallow clone follows one branch alone, so the others have to be named.
_FETCH_ALL = "git fetch --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*'"
_SETTINGS = {
    "LC_ALL": "C",
    "GIT_NO_REPLACE_OBJECTS": "1",
    # A partial clone would fetch what it lacks. Older gits know only the second way to stop it.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
}
_SUBMODULES = "--recurse-submodules"


class NoSuchRevision(ToolError):
    """The repository is there, and the commit is not."""


class NoCommitYet(NoSuchRevision):
    """`HEAD` was asked for before the first commit."""


def git(
    folder: str | Path,
    *arguments: str,
    given: bytes = b"",
    environment: Mapping[str, str] | None = None,
    succeeds: tuple[int, ...] = (0,),
) -> bytes:
    """The output of one git command, run offline in `folder` with `given` as its input."""
    status, output, complaint = _run(str(folder), *arguments, given=given, environment=environment)
    if status not in succeeds:
        raise _failure(str(folder), complaint)
    return output


def staged_deletions(folder: str | Path) -> list[str]:
    """The files beneath `folder` that the commit being made removes, relative to it."""
    environment = _inherited()
    # `git commit --all` stages into an index of its own, which counts if it is this repository's.
    if index := os.environ.get("GIT_INDEX_FILE"):
        git_folder = os.fsdecode(git(folder, "rev-parse", "--absolute-git-dir")).removesuffix("\n")
        if os.path.dirname(os.path.realpath(index)) == git_folder:
            environment["GIT_INDEX_FILE"] = os.path.realpath(index)
    return _names(git(folder, *_DELETIONS, "--cached", environment=environment))


def deletions_between(folder: str | Path, old: str, new: str) -> list[str]:
    """The files beneath `folder` that `new` has removed since it left `old`, relative to it."""
    commits = [commit_id(str(folder), revision) for revision in (old, new)]
    # Histories with nothing in common are compared whole.
    base = git(folder, "merge-base", *commits, succeeds=(0, 1)).decode().strip() or commits[0]
    return _names(git(folder, *_DELETIONS, base, commits[1], "--"))


def changed_since(top: str, commit: str) -> list[str]:
    """The tracked files and submodules that the work tree has changed or lost, from `top`."""
    return _names(git(top, "diff", "--name-only", "--no-renames", "-z", commit, "--"))


def ignored_paths(folder: str) -> list[str]:
    """The untracked files and folders beneath `folder` that git ignores, relative to it."""
    with suppress(ToolError):
        if "." not in (names := _names(git(folder, *_IGNORED))):
            return names
    # It is in no repository that git will read, or is itself ignored. Its own rules still hold.
    import tempfile

    with tempfile.TemporaryDirectory() as empty:
        git(empty, "init", "--quiet", "--bare", "--template=")
        return _names(git(folder, f"--git-dir={empty}", "--work-tree=.", *_IGNORED))


def _names(output: bytes) -> list[str]:
    return [name.removesuffix("/") for name in os.fsdecode(output).split("\0")[:-1]]


def is_ignored(path: str) -> bool:
    """Whether a path without links is untracked, and ignored by the repository that it is in."""
    folder, name = os.path.split(path)
    return _run(folder, "check-ignore", "--quiet", "--", f"./{name}")[0] == 0


def earlier_names(top: str, since: str, path: str) -> list[str]:
    """The paths from `top` that a file has had since a commit, staged too, the latest first."""
    name = os.path.relpath(path, top)
    staged = _names(git(top, "diff", "--cached", "-M", "--diff-filter=R", "--name-status", "-z"))
    name = dict(zip(staged[2::3], staged[1::3], strict=True)).get(name, name)
    follow = "--literal-pathspecs", "log", "--follow", "--name-status", "--format=", "-z"
    # Each path comes after a status, which is no harm to a caller that looks the names up.
    return [name, *_names(git(top, *follow, f"{since}..HEAD", "--", name))]


def files_mentioning(top: str, words: Iterable[str], commit: str | None = None) -> list[str]:
    """The JSON and YAML files with one of some words, in a commit or the work tree, from `top`."""
    search = "grep", "--files-with-matches", "--fixed-strings", "-z", "-f", "-"
    given = "\n".join(words).encode(errors="replace")
    kinds = "--", "*.json", "*.jsonc", "*.json5", "*.yaml", "*.yml"
    # One search cannot take in both untracked files and submodules.
    scopes = [[_SUBMODULES, commit]] if commit else [[_SUBMODULES], ["--untracked"]]
    found = (git(top, *search, *each, *kinds, given=given, succeeds=(0, 1)) for each in scopes)
    return sorted({name.removeprefix(f"{commit}:") for each in found for name in _names(each)})


def top_of(folder: str, *, superproject: bool = False) -> str:
    """The top of a folder's work tree, or that of the one whose submodule it is, if any is."""
    option = "--show-superproject-working-tree" if superproject else "--show-toplevel"
    top = os.fsdecode(git(os.path.abspath(folder), "rev-parse", option)).removesuffix("\n")
    return top and os.path.realpath(top)


def hook_range() -> tuple[str, str] | None:
    """The two revisions that pre-commit names for a push, and for `run --from-ref`."""
    old, new = map(os.environ.get, ("PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"))
    return (old, new) if old and new else None


def commit_id(folder: str, revision: str) -> str:
    """Name a revision's commit. `A...B` is where B left A, and a side left out is `HEAD`."""
    left, dots, right = revision.partition("...")
    # `:/text` and `^{/text}` search the log for any text.
    if not dots or ":/" in left or "^{/" in left:
        return _commit_id(folder, revision)
    commits = [_commit_id(folder, each or "HEAD") for each in (left, right)]
    if base := git(folder, "merge-base", *commits, succeeds=(0, 1)).decode().strip():
        return base
    raise NoSuchRevision(
        f"{folder}: the two sides of {quote(revision)} have no commit in common; "
        "if the clone is shallow, try `git fetch --unshallow`"
    )


def _commit_id(folder: str, revision: str) -> str:
    options = "--is-shallow-repository", "--verify", "--quiet", "--end-of-options"
    status, output, complaint = _run(folder, "rev-parse", *options, f"{revision}^{{commit}}")
    answers = output.decode().split()
    # `^main` verifies too, as the negation of a commit.
    if status == 0 and answers[-1].isalnum():
        return answers[-1]
    if not answers:
        raise _failure(folder, complaint)
    if revision == "HEAD":
        raise NoCommitYet(f"{folder}: the repository has no commit yet")
    message = f"{folder}: git knows no commit called {quote(revision)}"
    if answers[0] == "true":
        message += f"; the clone is shallow, so try `{_FETCH_ALL}`, and origin/NAME for a branch"
    raise NoSuchRevision(message)


def _run(
    folder: str, *arguments: str, given: bytes = b"", environment: Mapping[str, str] | None = None
) -> tuple[int, bytes, bytes]:
    with start_git(folder, *arguments, environment=environment, stderr=subprocess.PIPE) as process:
        output, complaint = process.communicate(given)
    return process.returncode, output, complaint


def start_git(
    folder: str, *arguments: str, stderr: int, environment: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            # A stranger's repository could name any program as its monitor.
            ["git", "-C", folder, "-c", "core.fsmonitor=", *arguments],
            env={**(environment or _inherited()), **_SETTINGS},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    except FileNotFoundError:
        raise ToolError("git is needed for this, and is not on PATH") from None


def _inherited() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if name not in _HOOK_VARIABLES}


def _failure(folder: str, complaint: bytes) -> ToolError:
    said = " ".join(complaint.decode(errors="replace").removeprefix("fatal: ").split())
    if said.startswith("not a git repository (or any"):
        return ToolError(f"{folder}: not inside a git repository")
    return ToolError(f"{folder}: git failed: {said or 'it gave no reason'}")
