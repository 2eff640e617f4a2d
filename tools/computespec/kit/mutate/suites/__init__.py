"""A schema with its tests: whether they catch an edit, and the values that they offer."""
