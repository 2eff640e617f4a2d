"""For an edit that no test catches: a document that would, or a proof that there is none."""
