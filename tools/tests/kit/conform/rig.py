"""Small corpora whose documents tell `scripted_adapter.py` how to answer them."""

import json
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from support import REPOSITORY, write_files

CODES = {
    "parser": "ERR_INVALID_YAML",
    "structural": "ERR_INVALID_VALUE",
    "semantic": "ERR_RAW_HTML",
    "capability": "ERR_NOT_OFFERED",
}


def diagnostic(phase, **changes):
    return {"code": CODES[phase], "path": "/a", "phase": phase, **changes}


def case(name, given=None, *, declared=None, fault=None, reply=None, files=None, **metadata):
    """`name` is like `parser-bad`: a case fails when its name holds `bad`.

    The adapter gives the declared diagnostics, unless `given` or a whole `reply` says otherwise.
    """
    family, _, case_id = name.rpartition("/")
    phase, fails = case_id.partition("-")[0], "bad" in case_id
    declared = [diagnostic(phase)] * fails if declared is None else declared
    script = {
        "reply": {"diagnostics": declared if given is None else given, **(reply or {})},
        "fault": fault,
    }
    if "unsupported" in script["reply"] and given is None:
        del script["reply"]["diagnostics"]
    metadata = {"id": case_id, "phase": phase, "expected": "fail" if fails else "pass", **metadata}
    subject = f"tree/{metadata['document']}" if "document" in metadata else "case.yaml"
    contents = {"metadata.json": metadata, subject: script, **(files or {})}
    if declared:
        contents["diagnostics.json"] = [{"code": d["code"], "path": d["path"]} for d in declared]
    return family or "listing", metadata, contents


def both_verdicts(family="listing"):
    """Enough to earn any profile."""
    phases = ("parser", "structural", "semantic")
    return [case(f"{family}/{phase}-{kind}") for phase in phases for kind in ("good", "bad")]


def make_corpus(folder, cases):
    indexes = {}
    for number, (family, metadata, files) in enumerate(cases):
        path = f"{metadata['phase']}/{number}"
        write_files(folder / family / "v1" / path, files)
        entry = {"id": metadata["id"], "phase": metadata["phase"], "path": path}
        indexes.setdefault(family, []).append(entry)
    for family, entries in indexes.items():
        index = {"family": family, "specVersion": "v1", "cases": entries}
        write_files(folder, {f"{family}/v1/cases.json": index})
    return folder


def with_prose(folder, cases):
    """A corpus laid out as an export is. Each of its families has the prose of our listing."""
    copies = {"core": "core"} | {family: "listing" for family, _, _ in cases}
    for name, source in copies.items():
        shutil.copytree(
            REPOSITORY / "spec" / source / "v1", folder / "spec" / name / "v1", dirs_exist_ok=True
        )
    return make_corpus(folder / "conformance", cases).parent


def adapter(**settings):
    script = Path(__file__).with_name("scripted_adapter.py")
    return shlex.join([sys.executable, "-S", str(script), json.dumps(settings, default=str)])


def run(tmp_path, cases, settings=None, lay_out=make_corpus, **options):
    """The report of the scripted adapter on these cases."""
    if "command" not in options:
        options.setdefault("adapter", adapter(log=tmp_path / "log", **(settings or {})))
    corpus = lay_out(tmp_path / "corpus", cases)
    return conform(installed(), Options(corpus=corpus, **options))


def outcomes(report):
    return {each["id"]: each["outcome"] for each in report["cases"]}


def logged(tmp_path, key):
    log = tmp_path / "log"
    lines = log.read_text().split("\n")[:-1] if log.exists() else []
    return [entry for entry in map(json.loads, lines) if key in entry]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    """An orphan that nobody has reaped yet counts as gone."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")


def assert_all_gone(tmp_path):
    entries = logged(tmp_path, "pid")
    assert entries
    for pid in {entry[key] for entry in entries for key in ("pid", "grandchild") if key in entry}:
        eventually(lambda pid=pid: is_gone(pid))


HOSTILE = (
    "</script></title><img src=x onerror=\"document.title='run'\"> ]]> a|b ``` `c` *d* _e_ ~~f~~ "
    "[g](h) &amp; \\ \x1b[2J\x00\r\n# i\u202e\uffff"
)


def hostile_report(tmp_path):
    """A report with markup and control characters wherever a stranger can put them."""
    given = [diagnostic("parser", code=HOSTILE, path=HOSTILE, message=HOSTILE + "\ud800")]
    words = {"summary": HOSTILE, "clause": HOSTILE, "requirements": [HOSTILE]}
    cases = [
        case(f"parser-bad-{HOSTILE.replace('/', '')}", given, **words),
        case("parser-text", files={"case.yaml": HOSTILE.encode() + b"\xff\n```\n"}, **words),
        case("parser-odd", reply={"unsupported": HOSTILE}),
        case("parser-bad-known", []),
    ]
    known = (
        write_files(tmp_path, {"known": {"parser-bad-known": HOSTILE[:-1], "<b>": "x"}}) / "known"
    )
    hello = {"name": HOSTILE, "version": HOSTILE}
    return run(tmp_path, cases, {"hello": hello}, known_failures=known)
