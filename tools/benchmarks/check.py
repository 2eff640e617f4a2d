"""Every gate on one family version, which is an author's loop, beside one run of the corpus."""

import sys

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race

if __name__ == "__main__":
    commands = [[COMPUTESPEC, "check", "--family", "blueprint/v1"], [COMPUTESPEC, "conform"]]
    check, conform = race(commands, 3, REPOSITORY)
    ratio = check.seconds / conform.seconds
    measured = f"{check.seconds:.1f} s, {ratio:.1f} times one `conform`"
    sys.exit(publish([Figure("`check --family blueprint/v1`", measured, "at most 2", ratio <= 2)]))
