specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a: {schema: string, description: 1, required: "no", sensitive: 1, presentationHint: 1}
