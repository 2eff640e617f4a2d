"""`init --in-place`: a manifest for the schemas that a repository already has."""
