"""What can be changed in a schema, one thing at a time."""
