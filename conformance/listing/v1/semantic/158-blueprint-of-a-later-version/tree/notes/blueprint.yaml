metadata:
  version: 1.5
