# The cases that are known to fail, as family/id: reason.
