metadata:
  version: 9007199254740992
