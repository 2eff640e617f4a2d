"""Which keywords of the new schema are to blame, and at which fields. `causes` is the way in."""
