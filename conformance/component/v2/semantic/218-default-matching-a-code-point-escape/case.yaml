specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a:
        schema:
          type: string
          pattern: ^\u{1F600}$
        default: 😀
