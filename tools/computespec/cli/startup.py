"""What makes the installed command start and end sooner. It is never for a host's process."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType


def run_briskly(main: Callable[[], int]) -> int:
    """What `main` returns, which the caller has to exit with."""
    # Importing makes many objects and no garbage. Looking for some would add a tenth to a run.
    gc.set_threshold(100_000)
    # Python ships no translation of argparse's words, and looking for one imports `locale`.
    vars(argparse)["_"] = str
    _import_the_schema_engine()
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


def _import_the_schema_engine() -> None:
    """jsonschema-rs imports `email.utils`, a seventh of a short run, to parse its own build date.

    It is lent a module that leaves that date as text.
    """
    if "email.utils" in sys.modules:
        return
    lent = sys.modules["email.utils"] = ModuleType("email.utils")
    vars(lent)["parsedate_to_datetime"] = str
    try:
        importlib.import_module("jsonschema_rs")
    finally:
        del sys.modules["email.utils"]
