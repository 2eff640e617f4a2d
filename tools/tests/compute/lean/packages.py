"""Small Lean packages for tests to commit and spoil."""

import hashlib
import json

from support import REPOSITORY, commit_all, write_files

EXAMPLES = REPOSITORY / "examples"
LOG = b"ok\n"
EASLEY = (
    "This work was completed in part with resources provided by the [Auburn University Easley "
    "Cluster](https://hpc.auburn.edu/hpc/docs/hpcdocs/build/html/easley/intro.html)."
)
RECEIPT = ".lean-receipts/c0ffee00c0ff-slurm-77.json"
LOG_FILE = ".lean-receipts/c0ffee00c0ff-slurm-77-verify.redacted.log"


def example(name, **changes):
    return json.loads((EXAMPLES / "receipt" / f"{name}.json").read_text()) | changes


def receipt(**changes):
    """Of `slurm-77`, written at 12:30 UTC on 2031-04-09, with the hash of `LOG`."""
    return example("minimal", **changes)


def comparator(**changes):
    """Of Slurm job 77, and unsealed."""
    value = example("sealed-comparator", job_id="77", host_policy="Slurm job 77 on node17")
    del value["slurm_sacct"]
    return value | changes


def profile(name, **changes):
    url = f"https://example.org/{name}"
    return {
        "schema": "site-profile/1",
        "name": name,
        "title": name,
        "url": url,
        "acknowledgement": f"Thanks to [{name}]({url}).",
        "mention": f"the {name} cluster",
        "mention_pattern": rf"Thanks to \[?{name}\b",
        "scheduler": "slurm",
    } | changes


def declaring(**jobs):
    entries = [{"cluster": site, "jobs": ids} for site, ids in jobs.items()]
    return {"schema": "coverage/1", "compute": entries}


def backed_files():
    return {
        "coverage.yaml": "compute:\n  - cluster: easley\n    jobs: [slurm-77]\n",
        "README.md": "# Primes\n\nChecked on the Easley Cluster.\n",
        RECEIPT: receipt(),
        LOG_FILE: LOG,
    }


def committed(folder, files):
    commit_all(write_files(folder, files))
    return folder


def codes(report):
    return [each["code"] for each in report["diagnostics"]]


def sha256(data):
    return hashlib.sha256(data).hexdigest()
