"""One module of rules for each family, found by its name. Each exposes `DEFINITION`.

Every family's module is imported to recognise a file, so heavy imports go inside the rules.
"""
