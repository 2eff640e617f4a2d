specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    outputs:
      url:
        schema: {type: string}
        from:
          template: ${{ exports.jobs-frontend }}
