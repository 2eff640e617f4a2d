specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {connection: {protocol: ANTHROPIC_MESSAGES, capabilities: [VISION]}}
      n1: {connection: {protocol: ANTHROPIC_MESSAGES, capabilities: [STREAMING, STREAMING]}}
