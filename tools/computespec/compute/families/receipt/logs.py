"""Checks the logs beside a receipt against its hashes, a piece at a time."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from computespec.compute.families.receipt.fields import Receipt, as_text, file_at, is_comparator
from computespec.rules import Deferred, Document, Finding, Tree

LARGEST_LOG = 512 * 1024 * 1024
CRLF_HINT = (
    "; it has CRLF line ends, so if git converted them, add `.lean-receipts/** -text` "
    "to .gitattributes"
)
_OF_EVERY_LOG = ("RCPT-LOG-001", "RCPT-LOG-002", "RCPT-LOG-003")
_LONGEST_NAME = 255
_PIECE = 1 << 18
_LFS_POINTER = b"version https://git-lfs.github.com/spec/v1"
_LOWER_TIER = {
    "report_sha256": "-verify.redacted.log",
    "unit_properties_sha256": "-unit.properties",
    "artifacts_manifest_sha256": "-artifacts.sha256",
}


class Log(NamedTuple):
    """A hash in a receipt, and the paths at which its file may lie, as it is or with `.gz`."""

    pointer: str
    sha256: str
    paths: list[str]
    # The receipt's `report_compressed`, for the one log that it describes.
    packed: dict[str, Any] | None = None


class Digest(NamedTuple):
    sha256: str
    size: int
    has_crlf: bool


def logs_match(document: Document) -> Iterator[Finding | Deferred]:
    root = document.root
    if root is None:
        for log in _logs(document.value, document.path):
            yield from (Deferred(name, "root") for name in _OF_EVERY_LOG)
            if log.packed:
                yield Deferred("RCPT-LOG-004", "root")
        return
    # Thousands of configs may name one log.
    measure = cache(partial(_measure, root.tree))
    for log in _logs(document.value, document.path):
        copies = {}
        for path in (path + ending for path in log.paths for ending in ("", ".gz")):
            found = file_at(root, path)
            if found and root.tree.read(found, len(_LFS_POINTER)) != _LFS_POINTER:
                copies[path] = found, measure(found, path.endswith(".gz"))
        if not copies:
            name = posixpath.basename(log.paths[0])[:_LONGEST_NAME]
            message = f"{name} is not in the package, so its hash was not checked"
            yield Finding("RCPT-LOG-003", log.pointer, message)
        for path, (found, content) in copies.items():
            name, packed = posixpath.basename(path), path.endswith(".gz")
            if isinstance(content, str):
                yield Finding("RCPT-LOG-002", log.pointer, f"{name} {content}")
            elif content.sha256 != log.sha256.lower():
                hint = CRLF_HINT if content.has_crlf and not packed else ""
                message = f"{name} is not the file that was hashed: it gives {content.sha256}{hint}"
                yield Finding("RCPT-LOG-001", log.pointer, message)
            elif packed and log.packed:
                yield from _packing(name, log.packed, measure(found, False), content)


def _packing(
    name: str, stated: dict[str, Any], file: Digest | str, content: Digest
) -> Iterator[Finding]:
    if isinstance(file, str) or file.sha256 != stated["sha256"].lower():
        message = f"{name} holds the right log, but was packed again: its own hash differs"
        yield Finding("RCPT-LOG-004", "/report_compressed/sha256", message)
    if content.size != stated["bytes"]:
        message = f'{name} unpacks to {content.size:,} bytes, which is not what "bytes" says'
        yield Finding("RCPT-LOG-004", "/report_compressed/bytes", message)


def _logs(receipt: Receipt, path: str) -> Iterator[Log]:
    if is_comparator(receipt):
        for index, config in enumerate(receipt["configs"]):
            yield Log(f"/configs/{index}/log_sha256", config["log_sha256"], [config["log"]])
        return
    slug = re.sub(r"[^A-Za-z0-9._-]+", "-", as_text(receipt["job_id"])).lstrip(".-")
    usual = posixpath.join(posixpath.dirname(path), f"{receipt['commit'][:12]}-{slug}")
    stems = dict.fromkeys([usual, path.removesuffix(".json")])
    for key, ending in _LOWER_TIER.items():
        if key in receipt:
            packed = receipt.get("report_compressed") if key == "report_sha256" else None
            yield Log(f"/{key}", receipt[key], [stem + ending for stem in stems], packed)


def _measure(tree: Tree, path: str, unpack: bool) -> Digest | str:
    """The digest of a file or of what it unpacks to, or else why there is none."""
    import gzip
    import zlib

    with tree.open(path) as stream:
        try:
            return _digest(gzip.GzipFile(fileobj=stream) if unpack else stream)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            return "is not a whole gzip file"


def _digest(stream: Any) -> Digest | str:
    import hashlib

    sha256, size, has_crlf = hashlib.sha256(), 0, False
    while piece := stream.read(_PIECE):
        has_crlf = has_crlf or (size == 0 and b"\r\n" in piece)
        size += len(piece)
        if size > LARGEST_LOG:
            return f"is longer than the limit of {LARGEST_LOG:,} bytes"
        sha256.update(piece)
    return Digest(sha256.hexdigest(), size, has_crlf)
