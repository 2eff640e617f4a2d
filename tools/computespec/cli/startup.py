"""What makes the installed command start sooner. It is for our own process, never a host's."""

import gc
import importlib
import sys
from types import ModuleType


def shorten_startup() -> None:
    # Importing makes many objects and no garbage. Looking for some would add a tenth to a run.
    gc.set_threshold(100_000)
    _import_the_schema_engine()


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
