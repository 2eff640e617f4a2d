"""A report as text, Markdown, JUnit, a badge or a comparison page."""
