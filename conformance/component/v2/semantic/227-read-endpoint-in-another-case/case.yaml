specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      web: {targetPort: 8080, protocol: HTTP}
  contract:
    outputs:
      url:
        schema: {type: string}
        from:
          template: ${{ self.endpoints.wEB.privateAddress }}
