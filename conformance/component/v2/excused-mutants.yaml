excused:
  - at: "#/$defs/value-schema/allOf/4/if"
    edits: [drop required type]
    reason: >-
      A schema without a type already has ERR_MISSING_FIELD there. The keyword only keeps `items` out
      of that message.
  - at: "#/$defs/value-schema/allOf/5/if"
    edits: [drop required type]
    reason: The same, for `properties` and `additionalProperties`.
