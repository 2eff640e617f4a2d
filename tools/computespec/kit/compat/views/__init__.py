"""A report as text, Markdown, annotations or SARIF."""
