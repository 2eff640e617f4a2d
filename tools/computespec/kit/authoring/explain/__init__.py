"""The rules and example cases behind a code or a requirement id."""
