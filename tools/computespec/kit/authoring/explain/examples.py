"""A case made fit to show: its files as inert text, cut where they are huge or binary."""

from typing import TypedDict

from computespec.kit.base.text import counted, printable
from computespec.kit.conform.corpus.cases import Case

MOST_LINES = 120
LONGEST_LINE = 240


class ShownFile(TypedDict):
    path: str
    # Holds no control character but the line feed.
    text: str
    # How the text differs from the file, or what the file is when there is no text to show.
    remark: str | None


class ShownDiagnostic(TypedDict):
    code: str
    path: str


class Example(TypedDict):
    case: str
    summary: str
    valid: bool
    diagnostics: list[ShownDiagnostic]
    # Of a tree case, as a path like those of its files.
    root: str | None
    # The document that is judged comes first.
    files: list[ShownFile]


def example(case: Case) -> Example:
    files = [_shown(path, data) for path, data in case.files().items()]
    files += [
        ShownFile(path=printable(link), text="", remark=f"a symlink to {printable(target)}")
        for link, target in case.symlinks.items()
    ]
    files.sort(key=lambda file: file["path"] != case.document)
    return Example(
        case=case.name,
        summary=case.summary,
        valid=case.passes,
        diagnostics=[ShownDiagnostic(code=c, path=path) for c, path in sorted(case.diagnostics)],
        root=None if case.root is None else case.root or ".",
        files=files,
    )


def _shown(path: str, data: bytes) -> ShownFile:
    size = counted(len(data), "byte")
    if not data or b"\0" in data:
        return ShownFile(
            path=printable(path), text="", remark=f"binary, {size}" if data else "empty"
        )
    lines = data.decode(errors="backslashreplace").removesuffix("\n").split("\n")
    kept = [_clipped(line) for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        kept.append(f"... ({counted(len(lines) - MOST_LINES, 'more line')})")
    remarks = [f"shortened from {size}"] if kept != lines else []
    if data.decode(errors="ignore").encode() != data:
        remarks.append("bytes that are not UTF-8 are shown as escapes")
    if not all(line.isprintable() for line in kept):
        remarks.append("invisible characters are shown as escapes")
    text = "\n".join(map(printable, kept))
    return ShownFile(path=printable(path), text=text, remark="; ".join(remarks) or None)


def _clipped(line: str) -> str:
    if len(line) <= LONGEST_LINE:
        return line
    shown = LONGEST_LINE // 3
    return f"{line[:shown]}... ({len(line) - shown:,} more characters)"
