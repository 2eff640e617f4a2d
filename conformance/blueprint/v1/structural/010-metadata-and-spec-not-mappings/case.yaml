specVersion: v1
kind: BLUEPRINT
metadata: null
spec: []
