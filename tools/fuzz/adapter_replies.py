"""Feeds arbitrary reply lines through decoding, judging, every rendering and reloading.

It needs atheris: tools/run python tools/fuzz/adapter_replies.py -max_total_time=600
"""

import json
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import atheris

with atheris.instrument_imports(include=["computespec"]):
    from computespec.kit.conform.outcomes import Judge
    from computespec.kit.conform.rendering.comparison import comparison_page
    from computespec.kit.conform.rendering.formats import render
    from computespec.kit.conform.report import load_report, new_report
    from computespec.kit.conform.selection import Corpus
    from computespec.kit.conform.validators import messages
    from computespec.kit.conform.validators.interface import Breakdown, Reference, read_reply
    from computespec.kit.engine.locating import installed

SPECIFICATION = installed()
IDENTITY = Reference(SPECIFICATION).start()
JUDGE = Judge(SPECIFICATION, exact=True, rerun=lambda case: "")
_ALL = Corpus(SPECIFICATION).cases
CASES = [next(case for case in _ALL if case.effective), next(c for c in _ALL if not c.passes)]
# Random bytes are rarely JSON, so most inputs are set into a reply that is otherwise well-formed.
FRAMES = (
    b"%s",
    b'{"id": "1", "diagnostics": [%s]}',
    b'{"id": "1", "diagnostics": [], "effective": %s}',
    b'{"id": "1", "unsupported": "%s"}',
    b'{"id": "1", "diagnostics": [{"code": "%s", "path": "", "phase": "parser"}]}',
    b'{"id": "1", "diagnostics": [{"code": "E", "path": "%s", "phase": "semantic"}]}',
    b'{"id": "1", "diagnostics": [{"code": "E", "path": "", "phase": "parser", "message": "%s"}]}',
)


def one_input(data: bytes, saved: Path) -> None:
    if not data:
        return
    try:
        message = messages.decode(FRAMES[data[0] % len(FRAMES)] % data[1:])
        messages.check(message, "validate-reply")
        reply = read_reply(message)
    except messages.Malformed as flaw:
        reply = Breakdown(str(flaw))
    stderr = data.decode(errors="backslashreplace")
    results = [JUDGE.result(case, IDENTITY, reply, stderr) for case in CASES]
    report = new_report(SPECIFICATION, IDENTITY, results)
    for form in ("text", "markdown"):
        assert render(report, form).replace("\n", "").isprintable()
    ElementTree.fromstring(render(report, "junit"))
    saved.write_text(json.dumps(report))
    page = comparison_page([("fuzzed", load_report(saved))])
    assert page.encode().count(b"<script") == 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: one_input(data, Path(scratch, "report.json")))
        atheris.Fuzz()
