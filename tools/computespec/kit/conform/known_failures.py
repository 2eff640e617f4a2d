"""The file of cases that a validator is known to get wrong, each with its reason."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text, write_atomically
from computespec.kit.base.text import listed, printable, suggestion
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.report import CaseResult, name_of, went_wrong
from computespec.kit.engine.parts import FIRST_VERSION
from computespec.kit.reading import OPEN
from computespec.kit.reading.reasons import ReasonsFile

_FORM = "family/id: reason"
_HEADER = f"# The cases that are known to fail, as {_FORM}.\n"
_PLAIN_NAME = re.compile(r"[a-z][a-z0-9-]*(/[a-z0-9-]+)+")
# Suggestions cost a pass over the corpus each.
_MOST_SUGGESTIONS = 5


class KnownFailures:
    def __init__(
        self,
        path: Path,
        corpus: list[Case],
        *,
        may_be_absent: bool = False,
        is_partial: bool = False,
    ) -> None:
        """If the corpus `is_partial`, the entries of families that it lacks are never stale."""
        self._path, self._corpus, self._is_partial = path, corpus, is_partial
        sharing: dict[Path, list[str]] = defaultdict(list)
        for case in corpus:
            if case.written_as:
                sharing[case.folder].append(case.name)
        # From the name of a core's case in one family to its names in all.
        self._shared_names = {name: names for names in sharing.values() for name in names}
        if may_be_absent and DISK.is_piped(path):
            raise ToolError(f"{path}: a pipe cannot be updated; name a file")
        if not (may_be_absent or self._is_there()):
            raise ToolError(f"{path}: no such file; --update-known-failures writes it")
        self._load()

    def _is_there(self) -> bool:
        return DISK.is_piped(self._path) or self._path.exists()

    def _load(self) -> None:
        path, corpus = self._path, self._corpus
        self._text = (read_text(path, OPEN.largest) if self._is_there() else "") or _HEADER
        self._file = ReasonsFile(path, self._text.encode(), _FORM)
        self._reasons = self._file.reasons()
        self._cases = {case.name for case in corpus}
        spellings = defaultdict(list)
        for case in corpus:
            spellings[case.full_name].append(case.name)
            # A later version may use the same id, and must not make an entry ambiguous.
            if case.version == FIRST_VERSION:
                spellings[case.id].append(case.name)
        # From each case's name to the key of its entry.
        self._keys: dict[str, str] = {}
        for key in self._reasons:
            names = spellings.get(key, [key])
            if len(names) > 1:
                raise self._error(key, f"is in several families; write {listed(names)}")
            if self._keys.setdefault(names[0], key) != key:
                raise self._error(key, f"is the same case as {self._keys[names[0]]}")

    def lists(self, name: str) -> bool:
        return name in self._keys

    def reason(self, name: str) -> str | None:
        """Why a case may fail. A core's case may be listed under any family that shares it."""
        entry = next(filter(self.lists, [name, *self._shared_names.get(name, ())]), None)
        return self._reasons[self._keys[entry]] if entry else None

    def mark(self, results: list[CaseResult]) -> None:
        for result in results:
            if went_wrong(result) and (reason := self.reason(name_of(result))):
                result["known"] = reason

    def stale(self, results: list[CaseResult]) -> list[str]:
        """A message for each entry that now passes or matches nothing."""
        messages: list[str] = []
        for name, key in self._stale(results).items():
            if name in self._cases:
                what = "now passes; remove the entry"
            else:
                near = suggestion(name, self._cases) if len(messages) < _MOST_SUGGESTIONS else ""
                what = f"matches no case{near}"
            messages.append(f"{self._file.place(key)}: the known failure {key} {what}")
        return messages

    def update(self, results: list[CaseResult]) -> tuple[int, int]:
        """Rewrite the file, and say how many entries were added and removed."""
        with _locked(self._path):
            # Another run may have updated it since this one began.
            self._load()
            return self._rewrite(results)

    def _rewrite(self, results: list[CaseResult]) -> tuple[int, int]:
        stale = set(self._stale(results).values())
        self._keys = {name: key for name, key in self._keys.items() if key not in stale}
        fresh: dict[str, str] = {}
        for result in filter(went_wrong, results):
            name = name_of(result)
            if not any(map(self.lists, self._shared_names.get(name, [name]))):
                fresh[name], self._keys[name] = printable(result["reasons"][0]), name
        wanted = {key: why for key, why in self._reasons.items() if key not in stale} | fresh
        text = self._edited(stale, fresh)
        # Editing by lines keeps comments and order, but cannot be done to a file in flow style.
        if not self._holds(text, wanted):
            text = _HEADER + "".join(map(_line, wanted.items()))
        if stale or fresh or self._path.stat().st_size == 0:
            write_atomically(self._path, text.encode())
        self._reasons = wanted
        return len(fresh), len(stale)

    def _stale(self, results: list[CaseResult]) -> dict[str, str]:
        passed = {name_of(result) for result in results if result["outcome"] == "passed"}
        unmatched = self._keys.keys() - self._cases
        if self._is_partial:
            families = {case.family for case in self._corpus}
            unmatched = {name for name in unmatched if name.partition("/")[0] in families}
        return {n: key for n, key in self._keys.items() if n in passed or n in unmatched}

    def _edited(self, stale: set[str], fresh: dict[str, str]) -> str:
        dropped = {number for key in stale for number in self._file.lines(key)}
        lines = self._text.encode().splitlines()
        kept = [line.decode() + "\n" for n, line in enumerate(lines, 1) if n not in dropped]
        text = "".join([*kept, *map(_line, fresh.items())])
        return text.replace("\n", "\r\n") if "\r\n" in self._text else text

    def _holds(self, text: str, reasons: dict[str, str]) -> bool:
        try:
            return ReasonsFile(self._path, text.encode(), _FORM).top == reasons
        except ToolError:
            return False

    def _error(self, key: str, what: str) -> ToolError:
        return ToolError(f"{self._file.place(key)}: {key} {what}")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Hold an exclusive lock on the file itself, which is made if it is not there."""
    import fcntl

    while True:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as stream:
                fcntl.flock(stream, fcntl.LOCK_EX)
                # The run that held the lock may have put a new file in this one's place.
                if os.path.samestat(os.fstat(stream.fileno()), path.stat()):
                    yield
                    return
        except OSError as error:
            raise ToolError(f"{path}: cannot write: {error.strerror}") from None


def _line(entry: tuple[str, str]) -> str:
    name, reason = entry
    return f"{name if _PLAIN_NAME.fullmatch(name) else json.dumps(name)}: {json.dumps(reason)}\n"
