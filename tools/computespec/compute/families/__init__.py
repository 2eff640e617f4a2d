"""The semantic rules of each family. `computespec.toml` names the module of each version."""
