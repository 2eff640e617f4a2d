"""Check documents that say where compute runs: `computespec.validate(path)`."""

import importlib
from typing import TYPE_CHECKING

from computespec.kit.base.errors import ToolError
from computespec.kit.base.version import VERSION

__all__ = ["Diagnostic", "Result", "Schema", "ToolError", "Validation", "load_schema", "validate"]
__version__ = VERSION

# Every command imports this package first, so the validator is loaded only when it is asked for.
_LOADED_ON_USE = {
    "Diagnostic": "computespec.kit.engine.results",
    "Result": "computespec.kit.engine.results",
    "Schema": "computespec.kit.library",
    "load_schema": "computespec.kit.library",
    "Validation": "computespec.kit.validate.report",
    "validate": "computespec.kit.validate.batch",
}

if TYPE_CHECKING:
    from computespec.kit.engine.results import Diagnostic, Result
    from computespec.kit.library import Schema, load_schema
    from computespec.kit.validate.batch import validate
    from computespec.kit.validate.report import Validation
else:

    def __getattr__(name):
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LOADED_ON_USE[name]), name)

    def __dir__():
        return [*globals(), *_LOADED_ON_USE]
