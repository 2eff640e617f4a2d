"""Conformance cases: reading them, laying them out on disk, and judging an answer."""
