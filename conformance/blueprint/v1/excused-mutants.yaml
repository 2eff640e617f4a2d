excused:
  - at: "#/$defs/size"
    edits: [drop maxLength, raise maxLength by one, lower maxLength by one]
    reason: >-
      The longest slug that the pattern admits has 30 characters, and a longer string already has
      the same code and pointer. The bound is kept to tell consumers how much room to leave.
