"""How many narrowings, planted one at a time in the families' rules, `compat --against` finds."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import REPOSITORY, Figure, publish

# The family, a file of its rules, a piece of that, and what takes its place.
PLANTED = [
    ("blueprint/v2", "blueprint/v2/resources.py", ") < least:", ") < least or size > 5000:"),
    ("component/v2", "component/v2/schedules.py", "if step == 0:", "if step == 0 or step > 45:"),
    (
        "component/v2",
        "component/v2/schedules.py",
        "if first > last:",
        "if first > last or len(field.split(',')) > 12:",
    ),
    ("listing/v2", "listing/v2.py", "if path in seen:", "if path.lower() in map(str.lower, seen):"),
    ("listing/v2", "listing/v2.py", "if path in seen:", "if path in seen or len(seen) >= 7:"),
    (
        "site-profile/v1",
        "site_profile/__init__.py",
        "name in built_in_names():",
        "name in built_in_names() or name.startswith('test-'):",
    ),
    (
        "site-profile/v1",
        "site_profile/__init__.py",
        'link not in document.value["acknowledgement"]',
        'link not in document.value["acknowledgement"][:900]',
    ),
    (
        "slurm-read/v1",
        "slurm_read/queue.py",
        '> place["total"]:',
        '> place["total"] * (place["total"] <= 10**5):',
    ),
    ("receipt/v1", "receipt/fields.py", "_LONGEST_PATH = 4096", "_LONGEST_PATH = 100"),
    (
        "listing/v1",
        "listing/media.py",
        "basename(path).lower()",
        "basename(path).lower().rpartition('.')[0]",
    ),
    ("component/v1", "component/__init__.py", '"dev", "rolling"', '"dev", "rolling", "canary"'),
    (
        "component/v1",
        "component/__init__.py",
        "tag.lower() in FLOATING_TAGS",
        "tag.lower() in FLOATING_TAGS or tag.endswith('-rc')",
    ),
    (
        "component/v1",
        "component/__init__.py",
        "        if key in claimed:",
        "        claimed.setdefault('PLATFORM_TOKEN', 'the platform')\n        if key in claimed:",
    ),
    (
        "component/v1",
        "component/__init__.py",
        "not in need.visibilities:",
        'not in need.visibilities or endpoint["containerPort"] == 2375:',
    ),
    (
        "component/v1",
        "component/__init__.py",
        "if name is not None and name in endpoints:",
        "if name is not None and name in list(endpoints)[:6]:",
    ),
    (
        "blueprint/v2",
        "blueprint/v2/resources.py",
        ") < least:",
        ") < least or size % 2 and size > 300:",
    ),
    (
        "blueprint/v2",
        "blueprint/v2/start_order.py",
        "if other not in graph.nodes:",
        "if other not in graph.nodes or len(other) > 40:",
    ),
    (
        "component/v2",
        "component/v2/schedules.py",
        '"day of month": range(1, 32)',
        '"day of month": range(1, 31)',
    ),
    (
        "component/v2",
        "component/v2/schedules.py",
        "if first > last:",
        "if first >= last and match['last'] or first > last:",
    ),
    (
        "listing/v2",
        "listing/v2.py",
        "and not has_blueprint:",
        'and (not has_blueprint or document.value["spec"]["lifecycleStage"] == "SUNSET"):',
    ),
]
# With `only`, the search is the brief one that `check compat` makes.
COMPARE = """
import json, sys
from computespec.compat import compare_revision
for only in (tuple(sys.argv[1].split("/")), None):
    if changes := compare_revision(".", "HEAD", only=only)["changes"]:
        break
print(json.dumps([changes[0]["kind"], "gate" if only else "command"] if changes else []))
"""


def found_by(clone: Path, family: str, file: str, old: str, new: str) -> list[str]:
    path = clone / "tools/computespec/compute/families" / file
    text = path.read_text()
    if text.count(old) != 1:
        sys.exit(f"{file}: does not hold {old!r} exactly once; bring PLANTED up to date")
    path.write_text(text.replace(old, new))
    environment = {**os.environ, "PYTHONPATH": str(clone / "tools")}
    output = subprocess.check_output(
        [sys.executable, "-c", COMPARE, family], cwd=clone, env=environment
    )
    path.write_text(text)
    found: list[str] = json.loads(output)
    print(f"{file}: {new.strip()[:60]!r}: {' '.join(found) or 'MISSED'}", file=sys.stderr)
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["git", "clone", "--quiet", REPOSITORY, scratch], check=True)
        results = [found_by(Path(scratch), *each) for each in PLANTED]
    found, by_gate = sum(map(bool, results)), sum("gate" in each for each in results)
    figures = [
        Figure("Found by `compat --against`", f"{found} of {len(results)}"),
        Figure("Found by `check compat`", f"{by_gate} of {len(results)}"),
        Figure("Found by replaying an old case", str(sum("replay" in each for each in results))),
    ]
    sys.exit(publish(figures))
