excused:
  - at: "#/$defs/arguments"
    edits: [drop type]
    reason: >-
      The record already asks for a mapping there. The keyword stays because this schema is also
      published alone, and MCP requires it of an inputSchema.
