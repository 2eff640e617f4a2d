excused:
  - at: "#/$defs/size"
    edits: [drop maxLength, raise maxLength by one, lower maxLength by one]
    reason: >-
      The longest slug that the pattern admits has 30 characters, and a longer string already has
      the same code and pointer. The bound is kept to tell consumers how much room to leave.
  - at: "#/$defs/binding/allOf/0/if/propertyNames/not"
    edits:
      - remove "node" from enum
      - remove "output" from enum
      - remove "connection" from enum
      - remove "template" from enum
      - remove "format" from enum
    reason: >-
      Half of an origin already has the same code and pointer, by BP-BIND-003. These names keep its
      message from asking for a parameter as well.
