"""The trial of a mutant of the rules. It replaces modules and sets limits, so it runs apart."""

import subprocess
import sys

SCRIPT = """
import sys
from pathlib import Path
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.locating import installed
from rule_mutants.trials import FAMILIES, Corpus, Mutant

specification = installed()
cases = [each for each in cases_on_disk(specification.family("slurm-read")) if "ahead" in each.id]
corpus = Corpus(specification, cases, Path(sys.argv[1]))
path = FAMILIES / "slurm_read/queue.py"
source = path.read_text(encoding="utf-8")
for old, new in zip(sys.argv[2::2], sys.argv[3::2]):
    start = source.index(old)
    line = source.count("\\n", 0, start) + 1
    lines = None if old.startswith("MOST") else range(line, line + 1)
    print(corpus.fate(Mutant(path, source, start, start + len(old), new, lines)).name)
"""
EDITS = [
    ("MOST_AHEAD = 5", "MOST_AHEAD = 6", "KILLED"),
    ("!= wanted", "> wanted", "KILLED"),
    ("!= wanted", "!= None + 1", "KILLED"),
    ("!= wanted", "!= any(False for _ in iter(int, 1))", "KILLED"),
    ("must list", "has to list", "REWORDED"),
    ("!= wanted", "- wanted", "SURVIVED"),
]


def test_a_wrong_answer_a_crash_and_a_loop_kill_and_leave_the_next_mutant_alone(tmp_path):
    arguments = [text for old, new, _ in EDITS for text in (old, new)]
    command = [sys.executable, "-c", SCRIPT, tmp_path, *arguments]
    fates = subprocess.check_output(command, text=True).split()
    assert fates == [fate for *_, fate in EDITS]
