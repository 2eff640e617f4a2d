specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    outputs:
      baseURL:
        description: An output.
        schema: {type: string}
        from: {value: a}
