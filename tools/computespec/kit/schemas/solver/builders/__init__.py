"""For each kind of value, one that fits some facts, or a proof that there is none."""
