metadata:
  version: 2
  version: 3
