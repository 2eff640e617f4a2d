"""A full `mutate`, beside one plain run of the corpus."""

import sys

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race

if __name__ == "__main__":
    mutate, conform = race([[COMPUTESPEC, "mutate"], [COMPUTESPEC, "conform"]], 3, REPOSITORY)
    measured = f"{mutate.seconds:.1f} s, {mutate.seconds / conform.seconds:.1f} times one `conform`"
    sys.exit(
        publish(
            [Figure("Every mutant of every family", measured, "under 30 s", mutate.seconds < 30)]
        )
    )
