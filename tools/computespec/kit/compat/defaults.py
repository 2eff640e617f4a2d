"""Moved to `schemas`."""

from computespec.kit.compat.schemas import changed_defaults

__all__ = ["changed_defaults"]
