"""Check documents that say where compute runs: `computespec.validate(path)`."""

from computespec.base.errors import ToolError
from computespec.engine.results import Diagnostic, Result
from computespec.validation.batch import validate
from computespec.validation.report import Validation

__all__ = ["Diagnostic", "Result", "ToolError", "Validation", "validate"]
__version__ = "0.1.0"
