# The cases that are known to fail, as family/id: reason.
listing/parser-010-repeated-key: "accepted an invalid document"
