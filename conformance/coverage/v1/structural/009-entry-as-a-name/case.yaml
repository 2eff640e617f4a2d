compute:
  - easley
