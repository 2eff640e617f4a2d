"""JSON Schema itself: drafts, `$ref`, subschemas, the two engines and the solver."""
