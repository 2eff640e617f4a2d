"""The one way from a file to its diagnostics. The engine knows no family by name."""
