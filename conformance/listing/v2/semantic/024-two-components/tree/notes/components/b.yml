specVersion: v1
kind: COMPONENT
