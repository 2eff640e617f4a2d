"""What to ask a server: the corpus's requests, aimed at one cluster, and what only it can tell."""

import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from computespec.compute.slurm.probe.records import MAIN_TOOL, errors_of, is_jobid, request
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case, load_corpus
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Family

# Past the highest id that Slurm gives out on one cluster.
UNKNOWN_JOB = "99999999"
UNKNOWN_CLUSTER = "computespec-no-such-cluster"
NEEDS_A_JOB = "it needs a job that the cluster knows; give --jobid"

# `refusal` leaves the choice of one to the family's rules; `match` is an answer with lines.
Want = Literal["answer", "match", "either", "refusal", "bad-request", "not-found"]


class Check(NamedTuple):
    id: str
    summary: str
    requirements: tuple[str, ...]
    tool: str
    arguments: dict[str, Any]
    want: Want
    # Why it cannot be made.
    skip: str | None = None


@dataclass
class Target:
    """The cluster and job to ask about, and what valid answers have shown of them so far."""

    cluster: str
    jobid: str | None
    node: str | None = None
    # Set only for a centrally read cluster.
    incarnation: str | int | None = None
    files: int = 0
    # A word near the end of the job's log.
    word: str | None = None
    has_answered: bool = False

    def learn(self, check: Check, answer: dict[str, Any]) -> None:
        action = check.arguments.get("action") if check.tool == MAIN_TOOL else None
        if action == "status":
            nodes = (answer["inventory"] if "coverage" in answer else answer)["nodes"]
            self.node = next(iter(nodes), None) if isinstance(nodes, dict) else None
        elif action == "job" and "coverage" in answer:
            self.incarnation = answer["coverage"]["job"]["incarnation"]
        elif action == "log" and check.arguments.keys().isdisjoint(("file", "query")):
            self.files = len(answer.get("files", ()))
            words = re.findall(r"[A-Za-z]{3,40}", "\n".join(answer["lines"][-20:]))
            self.word = words[-1] if words else self.word


def checks(family: Family, target: Target, tools: Container[str]) -> Iterator[Check]:
    """Each is made up only when it is asked for, from what `target` has learnt by then."""
    # Plain reads go first, and a job before its log, because later ones build on their answers.
    in_order = sorted(
        _requests(family),
        key=lambda each: (
            each[1] != MAIN_TOOL,
            not each[0].passes,
            len(each[2]),
            each[2].get("action") == "log",
        ),
    )
    sent = set()
    for case, tool, arguments in in_order:
        check = _aimed(family, target, case, tool, arguments)
        spelling = json.dumps(request(tool, check.arguments), sort_keys=True)
        if tool in tools and spelling not in sent:
            sent.add(spelling)
            yield check
    yield from (check for check in _live_checks(target) if check.tool in tools)


def _requests(family: Family) -> Iterator[tuple[Case, str, dict[str, Any]]]:
    """The cases that hold arguments alone, and whose faults, if any, are all in them."""
    for case in load_corpus(family.specification.root / "conformance" / family.name):
        if case.version == family.version and all(
            pair.path.startswith("/arguments") for pair in case.diagnostics
        ):
            record = examine(family, DISK, str(case.subject)).value
            if record.keys().isdisjoint(("answer", "refusal")):
                yield case, record.get("tool", MAIN_TOOL), record["arguments"]


def _aimed(family: Family, target: Target, case: Case, tool: str, given: dict[str, Any]) -> Check:
    """The case with real names for its made-up ones, so that its own fault is the only one."""
    arguments = dict(given)
    names_job = is_jobid(family, given.get("jobid"))
    if isinstance(given.get("cluster"), str) and given["cluster"]:
        arguments["cluster"] = target.cluster
    if names_job and target.jobid:
        arguments["jobid"] = target.jobid
    if isinstance(given.get("node"), str) and target.node:
        arguments["node"] = target.node
    summary = f'Asks as the case "{case.summary.removesuffix(".")}" does, and judges the reply.'
    check = Check(case.id, summary, case.requirements, tool, arguments, "answer")
    if errors_of(family, request(tool, arguments)):
        return check._replace(want="refusal")
    if names_job and not target.jobid:
        return check._replace(skip=NEEDS_A_JOB)
    if "node" in arguments and not target.node:
        return check._replace(skip="the cluster's status names no node")
    if arguments.get("action") == "log" and target.incarnation is not None:
        arguments["incarnation"] = target.incarnation
    elif "incarnation" in arguments:
        summary = "A cluster that is not centrally read refuses an incarnation."
        return check._replace(want="bad-request", summary=summary, requirements=("SLURM-LIVE-004",))
    return check._replace(want="either") if arguments.get("file", -1) >= target.files else check


def _live_checks(target: Target) -> Iterator[Check]:
    yield Check(
        "live-unknown-cluster",
        "A cluster that the caller does not have is not found.",
        ("SLURM-LIVE-001",),
        MAIN_TOOL,
        {"cluster": UNKNOWN_CLUSTER, "action": "status"},
        "not-found",
    )
    if target.incarnation is None:
        # A central record may be unable to tell an unknown job from one that it has missed.
        for action in ("job", "queue", "log"):
            yield Check(
                f"live-unknown-{action}",
                f"The action {action} does not find a job that accounting does not know.",
                ("SLURM-LIVE-002",),
                MAIN_TOOL,
                {"cluster": target.cluster, "action": action, "jobid": UNKNOWN_JOB},
                "not-found",
            )
    central = {} if target.incarnation is None else {"incarnation": target.incarnation}
    log = {"cluster": target.cluster, "action": "log", "jobid": target.jobid, **central}
    skip = None if target.word else "the job's log has no word to search for"
    yield Check(
        "live-search",
        "A search finds a word from the log's own tail, given in the other case.",
        ("SLURM-LIVE-006",),
        MAIN_TOOL,
        {**log, "query": (target.word or "").swapcase()},
        "match",
        skip if target.jobid else NEEDS_A_JOB,
    )
    yield Check(
        "live-connection-facts",
        "Each Slurm cluster has its connection facts.",
        ("SLURM-WHOAMI-001",),
        "grid_whoami",
        {},
        "answer",
    )
