"""Finds documents on which an adapter and the reference disagree."""
