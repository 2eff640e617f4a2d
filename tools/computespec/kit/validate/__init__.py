"""Checking people's files: finding them, telling their family, and judging them in bulk."""
