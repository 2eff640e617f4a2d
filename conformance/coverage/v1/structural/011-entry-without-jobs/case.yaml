compute:
  - cluster: easley
