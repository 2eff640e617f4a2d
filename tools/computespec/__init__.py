"""Check documents that say where compute runs: `computespec.validate(path)`."""

from computespec.kit.base.errors import ToolError
from computespec.kit.base.version import VERSION
from computespec.kit.engine.results import Diagnostic, Result
from computespec.kit.validate.batch import validate
from computespec.kit.validate.report import Validation

__all__ = ["Diagnostic", "Result", "ToolError", "Validation", "validate"]
__version__ = VERSION
