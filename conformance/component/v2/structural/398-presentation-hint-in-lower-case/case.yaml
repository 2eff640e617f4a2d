specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs:
      n0:
        schema:
          type: string
        from:
          value: a
        presentationHint: email
