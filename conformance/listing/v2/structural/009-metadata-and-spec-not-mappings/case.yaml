specVersion: v2
kind: LISTING
metadata: notes
spec: []
