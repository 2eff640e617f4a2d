specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      siteURL:
        schema: {type: string}
    outputs:
      url:
        schema: {type: string}
        from: {input: siteUrl}
