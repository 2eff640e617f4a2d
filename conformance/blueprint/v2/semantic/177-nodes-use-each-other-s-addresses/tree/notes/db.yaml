specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
    endpoints:
      http:
        targetPort: 8080
        protocol: HTTP
  contract:
    inputs:
      url:
        description: An input.
        schema:
          type: string
        target:
          envVar: URL
    outputs:
      url:
        description: An output.
        schema:
          type: string
        from:
          endpoint: http
          property: privateAddress
