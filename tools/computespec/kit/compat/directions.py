"""Moved to `schemas`."""

from computespec.kit.compat.schemas import compare_in

__all__ = ["compare_in"]
