# Each code or requirement that no case can cover, with its reason.
codes: {}
requirements: {}
