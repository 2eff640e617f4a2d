"""A `slurm_read` server of one made-up cluster, with the faults that its command line names.

It uses neither the SDK nor computespec, so that it is a second reading of the specification and
can break the protocol. Usage: server.py [FAULT...]
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

FAULTS = set(sys.argv[1:])
CLUSTER, JOB, INCARNATION = "aurora", "7310", "7310-a1"
STATUSES = {"bad-request": 422, "not-found": 404, "station-unavailable": 503}
TAKES = {
    "status": {"source"},
    "job": {"jobid"},
    "queue": {"jobid"},
    "log": {"jobid", "tail_lines", "query", "file", "incarnation"},
}
LOG = [f"Epoch {number} done" for number in range(300)]
COVERAGE = {"job": {"availability": "complete", "incarnation": INCARNATION}}


class Refusal(Exception):
    pass


def insist(condition, error="bad-request"):
    if not condition:
        raise Refusal(error)


def is_jobid(value):
    return isinstance(value, str) and re.fullmatch("[0-9]+(_[0-9]+)?", value)


def check(arguments):
    action = arguments.get("action")
    insist(isinstance(action, str) and action in TAKES and arguments.get("cluster"))
    if "ignores-strays" not in FAULTS:
        insist(arguments.keys() <= {"cluster", "action", *TAKES[action]})
    insist(action == "status" or is_jobid(arguments.get("jobid")))
    insist(arguments.get("source", "live") in ("live", "mirror"))
    highest_file = 128 if "file-off-by-one" in FAULTS else 127
    for name, low, high in (("tail_lines", 1, 1000), ("file", 0, highest_file)):
        value = arguments.get(name, low)
        insist(type(value) is int and low <= value <= high)
    insist("long-query-refused" not in FAULTS or len(arguments.get("query", "")) <= 200)
    insist("incarnation" not in arguments or FAULTS & {"central", "takes-incarnation"})


def status(arguments):
    allocated = 5 if "overallocates" in FAULTS else 4
    node = {"state": "mixed", "gpus_alloc": allocated, "gpus_total": 4}
    if "central" in FAULTS:
        return {"inventory": {"nodes": {"gpu01": {**node, "cpus_alloc": 1}}}}
    nodes = {"gpu01": {**node, "flags": [], "jobs": []}}
    mirror = arguments.get("source") == "mirror" and "ignores-mirror" not in FAULTS
    return {"age": 0, "nodes": nodes, "queue": [], "usage": {}, "storage": {}, "mirror": mirror}


def place():
    position = 1 if "counts-from-zero" in FAULTS else 2
    ahead = [{"id": "7309", "reason": "Resources"}]
    return {"position": position, "total": 2, "ahead": ahead, "ahead_total": 1}


def log(arguments):
    insist("central" not in FAULTS or arguments.get("incarnation") == INCARNATION)
    insist(arguments.get("file", 0) == 0 or "file-off-by-one" in FAULTS, "not-found")
    keep = 200 if "ignores-tail-lines" in FAULTS else arguments.get("tail_lines", 200)
    selected = None if "forgets-selected" in FAULTS else arguments.get("file")
    answer = {"path": "/o", "truncated": False, "files": ["a_7310_0.out"], "selected": selected}
    answer |= {"first_record": 1, "last_record": 300} if "central" in FAULTS else {}
    query = arguments.get("query", "")[:200]
    if not query.strip():
        return {**answer, "lines": LOG[-keep:], "clipped": len(LOG) > keep}
    fold = str if "case-sensitive" in FAULTS else str.lower
    holds = re.search if "query-is-a-pattern" in FAULTS else lambda text, line: text in line
    found = [n for n, line in enumerate(LOG, 1) if holds(fold(query), fold(line))]
    kept = found[-keep:]
    answer |= {"lines": [LOG[n - 1] for n in kept], "lnos": kept, "matches": len(kept)}
    return {**answer, "filtered": True, "clipped": kept != found, "total_matches": len(found)}


def slurm_read(arguments):
    if "job-first" in FAULTS and is_jobid(arguments.get("jobid")):
        insist(arguments["jobid"] == JOB, "not-found")
    if "accepts-everything" in FAULTS:
        return status(arguments)
    check(arguments)
    insist(arguments["cluster"] == CLUSTER or "any-cluster" in FAULTS, "not-found")
    insist("scheduler-down" not in FAULTS, "station-unavailable")
    if arguments["action"] == "status":
        return status(arguments)
    insist(arguments["jobid"] == JOB or "any-job" in FAULTS, "not-found")
    state = "running" if "queued-while-running" in FAULTS else "pending"
    if arguments["action"] == "job":
        return {"job": {"id": JOB, "state": state}, "queue": place()}
    if arguments["action"] == "queue":
        return {"jobid": JOB, "state": state, "queue": place()}
    return log(arguments)


def grid_whoami(arguments):
    facts = dict.fromkeys(["ssh_host", "ssh_port", "ssh_user", "ssh_auth"])
    facts |= {"ssh_port": 22} if "half-an-endpoint" in FAULTS else {}
    return {"clusters": [{"name": CLUSTER, "kind": "slurm", **facts}]}


def metrics_read(arguments):
    insist(arguments.get("action") in ("node", "flags") and arguments.get("cluster"))
    insist(arguments.get("node") and ("kind" not in arguments or "takes-workloads" in FAULTS))
    insist((arguments["cluster"], arguments["node"]) == (CLUSTER, "gpu01"), "not-found")
    return {"series": []}


TOOLS = {tool.__name__: tool for tool in (slurm_read, grid_whoami, metrics_read)}


def result_of(content, *, error=False):
    result = {"content": [{"type": "text", "text": json.dumps(content)}], "isError": error}
    return {"result": result if "text-only" in FAULTS else {**result, "structuredContent": content}}


def failure(arguments):
    """How it fails inside, if it does: on every call, or on those without an action."""
    if "only-without-action" in FAULTS and "action" in arguments:
        return None
    if "internal-errors" in FAULTS:
        return {"error": {"code": -32603, "message": "oops"}}
    for fault, text in (("exceptions", "Error executing tool slurm_read"), ("vague-errors", "no")):
        if fault in FAULTS:
            return {"result": {"content": [{"type": "text", "text": text}], "isError": True}}
    return None


def call(name, arguments):
    if name == "slurm_read" and (failed := failure(arguments)):
        return failed
    try:
        insist("refuses-everything" not in FAULTS)
        answer = TOOLS[name](arguments)
    except re.error:
        error = "bad-request"
    except Refusal as refusal:
        error = str(refusal)
    else:
        return result_of({**answer, "coverage": COVERAGE} if "central" in FAULTS else answer)
    if "protocol-errors" in FAULTS:
        return {"error": {"code": -32602, "message": error}}
    error = "not-found" if "only-not-found" in FAULTS else error
    content = {"error": error, "status": 400 if "wrong-status" in FAULTS else STATUSES[error]}
    content |= {"hint": "see the manual"} if "chatty-refusals" in FAULTS else {}
    return result_of(content, error="unflagged-refusals" not in FAULTS)


def break_down(arguments):
    if "hangs" in FAULTS:
        time.sleep(600)
    if "crashes" in FAULTS or ("crashes-on-cancel" in FAULTS and "cancel" in arguments.values()):
        sys.exit("\x1b[31mout of cheese")
    if "prints" in FAULTS:
        print("reading the queue", flush=True)
    while "floods" in FAULTS:
        sys.stdout.write("x" * 2**20)


def discover():
    if "dies-on-discover" in FAULTS:
        sys.exit("unknown method")
    if "ignores-discover" in FAULTS:
        return None
    if "modern" not in FAULTS:
        return {"error": {"code": -32601, "message": "Method not found"}}
    return {"result": {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}}


def response_to(message):
    if "id" not in message:
        return None
    reply = reply_to(message["method"], message.get("params") or {})
    if "modern" in FAULTS and "result" in reply:
        reply["result"] |= {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
    return reply and {"jsonrpc": "2.0", "id": message["id"], **reply}


def reply_to(method, params):
    if method == "server/discover":
        return discover()
    if "modern" in FAULTS and "_meta" not in params:
        return {"error": {"code": -32602, "message": "the protocol version is missing"}}
    if method == "initialize":
        info = {"name": "made-up", "version": "1"}
        greeting = {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}}
        return {"result": {**greeting, "serverInfo": info}}
    if method == "tools/list":
        # One tool a page, the main one last.
        names = ["grid_whoami"] if "no-tool" in FAULTS else list(TOOLS)[::-1]
        page = int(params.get("cursor", 0))
        more = {"nextCursor": str(page + 1)} if names[page + 1 :] else {}
        tool = {"name": names[page], "inputSchema": {"type": "object"}}
        return {"result": {"tools": [tool], **more}}
    break_down(params["arguments"])
    if "malformed-results" in FAULTS:
        return {"result": {"content": 1}}
    return call(params["name"], params["arguments"])


def main():
    if folder := os.environ.get("PROCESS_IDS"):
        # A child that holds the pipes open, for the probe to clear away.
        for pid in (os.getpid(), subprocess.Popen(["sleep", "600"]).pid):
            Path(folder, str(pid)).touch()
    if "silent" in FAULTS:
        time.sleep(600)
    for line in sys.stdin:
        if response := response_to(json.loads(line)):
            print(json.dumps(response), flush=True)


if __name__ == "__main__":
    main()
