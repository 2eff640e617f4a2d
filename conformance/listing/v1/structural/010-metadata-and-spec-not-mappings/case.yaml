specVersion: v1
kind: LISTING
metadata: null
spec: []
