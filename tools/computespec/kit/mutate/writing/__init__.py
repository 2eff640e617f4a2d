"""From witnesses to the test files of a bare schema: which to keep, their names, and the disk."""
