"""Regular expressions: parsed, made into automata, and their strings listed."""
