metadata: &a
  version: 2
