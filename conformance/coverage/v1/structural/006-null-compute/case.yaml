compute:
