specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {key: {schema: {type: string}, sensitive: true}}
  workload:
    build: {dockerfile: Dockerfile, secrets: {A: {input: key}, B: {input: other}}}
    endpoints:
      n0:
        targetPort: 80
        protocol: HTTPS
        tls: {verify: BUNDLE, serverName: app, trustBundle: {input: key}}
      n1:
        targetPort: 80
        protocol: HTTPS
        tls: {verify: BUNDLE, serverName: app, trustBundle: {input: other}}
    files: {aa: {path: /a, content: {input: key}}, bb: {path: /b, content: {input: other}}}
