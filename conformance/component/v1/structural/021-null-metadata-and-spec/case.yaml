specVersion: v1
kind: COMPONENT
metadata: null
spec: null
