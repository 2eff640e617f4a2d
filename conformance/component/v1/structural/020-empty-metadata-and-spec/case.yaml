specVersion: v1
kind: COMPONENT
metadata: {}
spec: {}
