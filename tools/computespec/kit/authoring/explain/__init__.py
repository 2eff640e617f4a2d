"""The rules and example cases behind a code, a requirement id or a field."""
