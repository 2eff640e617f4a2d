"""Which keywords of the new schema are to blame, and at which fields. `faults` is the way in."""
