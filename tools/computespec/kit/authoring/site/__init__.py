"""Builds the specification as a static site. See docs/website.md."""
