"""What makes the installed command start and end sooner. It is never for a host's process."""

import atexit
import gc
import os
import sys
from collections.abc import Callable


def run_and_exit_quickly(main: Callable[[], int]) -> int:
    """Run `main`, and return its status. The process then ends without freeing its objects."""
    # Importing makes many objects and no garbage. Looking for some would add a tenth to a run.
    gc.set_threshold(100_000)
    statuses: list[int] = []
    # The first to be registered runs last, once threads have ended and other handlers have run.
    atexit.register(_exit_without_teardown, statuses)
    statuses.append(main())
    return statuses[0]


def _exit_without_teardown(statuses: list[int]) -> None:
    """Freeing each module and object would add a tenth to a short run."""
    if statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])
