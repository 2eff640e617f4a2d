"""Moving to `model`."""

from computespec.kit.reading.model import MOST_FAULTS

__all__ = ["MOST_FAULTS"]
