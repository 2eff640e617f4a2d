codes: {}
requirements: {}
