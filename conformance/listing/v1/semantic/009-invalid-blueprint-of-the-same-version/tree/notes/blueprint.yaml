metadata:
  version: 1
