"""A specification against its earlier revisions, and the archive of a release."""
