kind: COMPONENT
specVersion: v9
spec: none
