"""Put the corpus to every implementation in the repository, and write the site's table of them."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from computespec.cli.console import complain
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text, write_atomically
from computespec.kit.base.output.markdown import as_written, table
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.conform.corpus.judging import PROFILES

REPOSITORY = Path(__file__).resolve().parents[1]
ADAPTERS = "examples/adapters"
KNOWN_FAILURES = "known-failures.yaml"
LEFT_OUT = "left-out.yaml"
STRUCTURAL = "--profile=structural"
# Far more than any case takes, so that a busy machine changes no outcome.
TIMEOUT_SECONDS = 300

Report = dict[str, Any]


class Implementation(NamedTuple):
    name: str
    # Its folder, which may hold a known-failures.yaml and a left-out.yaml.
    source: str
    options: tuple[str, ...]
    # The profile that it has to earn for each family in which it has no known failure.
    earns: str | None = None
    # Whether asking it every case takes minutes.
    slow: bool = False


IMPLEMENTATIONS = (
    Implementation("computespec", "tools/computespec", (), earns="offline"),
    Implementation(
        "node-ajv",
        f"{ADAPTERS}/node-ajv",
        ("--adapter", f"node {ADAPTERS}/node-ajv/adapter.js", "--strict"),
        earns="offline",
    ),
    Implementation(
        "python-naive",
        f"{ADAPTERS}/python-naive",
        ("--adapter", f"python {ADAPTERS}/python-naive/adapter.py schemas/dist", STRUCTURAL),
    ),
    Implementation(
        "check-jsonschema",
        f"{ADAPTERS}/check-jsonschema",
        ("--command", "check-jsonschema --schemafile {schema} {document}", STRUCTURAL),
        slow=True,
    ),
)

PAGE = """\
# Implementations

Each cell gives the highest [profile](../spec/conformance/v1/spec.md#profiles) earned, then the
cases passed out of those asked. A validator that runs no semantic rule is asked the parser and
structural cases only. On verdicts alone, a tool may refuse an invalid document for any reason.
To test your own, see [Writing a validator](implementers.md).

{table}

The corpus is {name} {version}, with {cases:,} cases and the digest
`{digest}`.
{causes}"""


def run(implementation: Implementation, folder: Path, quick: bool) -> Report:
    """Run the corpus, and keep the report in a folder."""
    print(f"running {implementation.name}", file=sys.stderr, flush=True)
    jobs = min(os.cpu_count() or 1, 8)
    command = [sys.executable, "-m", "computespec", "conform", *implementation.options]
    command += [f"--jobs={jobs}", f"--timeout={TIMEOUT_SECONDS}", "--format=json"]
    if (known := REPOSITORY / implementation.source / KNOWN_FAILURES).exists():
        command.append(f"--known-failures={known}")
    command += [f"--run={name}" for name in _selection(implementation, quick)]
    done = subprocess.run(command, cwd=REPOSITORY, env=_environment(), stdout=subprocess.PIPE)
    if done.returncode not in (0, 1) or not done.stdout:
        raise ToolError(f"{implementation.name} could not be run; see {implementation.source}")
    write_atomically(folder / f"{implementation.name}.json", done.stdout)
    report: Report = json.loads(done.stdout)
    return report


def _environment() -> dict[str, str]:
    return {
        **os.environ,
        # `python` and `check-jsonschema` are then the pinned ones.
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
        # Without cached bytecode, each start of check-jsonschema costs several times as much.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(REPOSITORY / "build" / "bytecode"),
    }


def _listed(implementation: Implementation, name: str) -> dict[str, str]:
    path = REPOSITORY / implementation.source / name
    return dict(yaml.safe_load(read_text(path)) or {}) if path.exists() else {}


def _selection(implementation: Implementation, quick: bool) -> list[str]:
    """The names of the parser and structural cases to ask, or none when nothing is left out."""
    left_out, shortened = _listed(implementation, LEFT_OUT), quick and implementation.slow
    if not left_out and not shortened:
        return []
    corpus = load_corpus(REPOSITORY / "conformance", borrowed=True)
    cases = [case for case in corpus if case.phase in PROFILES["structural"]]
    if unknown := left_out.keys() - {case.name for case in cases}:
        raise ToolError(f"{LEFT_OUT}: no such case: {', '.join(sorted(unknown))}")
    if shortened:
        # Tools differ most in how they read a file; the `engines` gate compares them on schemas.
        known = _listed(implementation, KNOWN_FAILURES)
        cases = [case for case in cases if case.phase == "parser" or case.name in known]
    return [case.name for case in cases if case.name not in left_out]


def surprises(implementation: Implementation, report: Report) -> list[str]:
    found = list(report["problems"])
    for case in report["cases"]:
        if case["outcome"] in ("failed", "errored") and "known" not in case:
            found.append(f"{case['family']}/{case['id']} {case['outcome']}: {case['reasons'][0]}")
    # A known failure costs its family the claim, and the table shows that.
    excused = {case["family"] for case in report["cases"] if "known" in case}
    for claim in (each for each in report["claims"] if each["family"] not in excused):
        if implementation.earns and claim["profile"] != implementation.earns:
            found.append(f"{claim['family']} did not earn {implementation.earns}")
    return [f"{implementation.name}: {surprise}" for surprise in found]


def render(reports: dict[Implementation, Report]) -> str:
    corpus = next(iter(reports.values()))["corpus"]
    rows = [_row(*result, corpus["families"]) for result in reports.items()]
    return PAGE.format(
        **corpus,
        table=table(["Implementation", "Judged on", *corpus["families"]], rows, cell=as_written),
        causes="".join(_causes(*result) for result in reports.items()),
    )


def _row(implementation: Implementation, report: Report, families: list[str]) -> list[str]:
    asked = Counter(case["family"] for case in report["cases"] if case["outcome"] != "skipped")
    passed = Counter(case["family"] for case in report["cases"] if case["outcome"] == "passed")
    cells = {
        family: f"{passed[family]}/{asked[family]}" if asked[family] else "not asked"
        for family in families
    }
    if report["judging"] == "verdict":
        judged = "Verdicts only: no conformance claim"
    else:
        judged = "Diagnostics, " + ("strictly" if report["judging"] == "exact" else "at least")
        for claim in report["claims"]:
            earned = f"**{claim['profile']}**" if claim["profile"] else "none"
            extras = f" ({claim['extras']} extras)" if claim["profile"] and claim["extras"] else ""
            cells[claim["family"]] = f"{earned}{extras} {cells[claim['family']]}"
    return [f"[{implementation.name}](../{implementation.source})", judged, *cells.values()]


def _causes(implementation: Implementation, report: Report) -> str:
    causes = Counter(case["known"] for case in report["cases"] if "known" in case)
    causes.update(f"Not asked. {reason}" for reason in _listed(implementation, LEFT_OUT).values())
    if not causes:
        return ""
    rows = [(count, cause) for cause, count in causes.most_common()]
    shown = table(["Cases", "Cause"], rows, cell=as_written)
    return f"\n## Where {implementation.name} falls short\n\n{shown}\n"


def update(implementations: Sequence[Implementation], page: Path | None, folder: Path) -> list[str]:
    """Say what differs from the known failures; if nothing does, write any page that is named."""
    reports = {}
    for implementation in implementations:
        reports[implementation] = run(implementation, folder, quick=page is None)
        # The slowest comes last, so stopping here saves minutes.
        if found := surprises(implementation, reports[implementation]):
            return found
    if page:
        write_atomically(page, render(reports).encode())
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check",
        action="store_true",
        help="write no page, and ask a slow implementation only its parser and listed cases",
    )
    arguments = parser.parse_args()
    page = None if arguments.check else REPOSITORY / "build/pages/docs/implementations.md"
    try:
        if not (REPOSITORY / ADAPTERS / "node-ajv/node_modules").is_dir():
            raise ToolError(
                f"the Node packages are missing; run npm ci --prefix {ADAPTERS}/node-ajv"
            )
        problems = update(IMPLEMENTATIONS, page, REPOSITORY / "build/implementations")
    except ToolError as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    for problem in problems:
        complain(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
