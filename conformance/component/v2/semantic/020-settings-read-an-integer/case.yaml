specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {key: {schema: {type: integer}, sensitive: true, required: false}}
  workload:
    build: {dockerfile: Dockerfile, secrets: {TOKEN: {input: key}}}
    endpoints:
      web:
        targetPort: 80
        protocol: HTTPS
        tls: {verify: BUNDLE, serverName: app, trustBundle: {input: key}}
    health:
      readiness:
        http:
          endpoint: web
          path: /
          auth: {basic: {username: {input: key}, password: {input: key}}}
      liveness:
        http:
          endpoint: web
          path: /
          auth: {bearer: {token: {input: key}}}
          headers: {accept: {value: a}, x-key: {input: key}}
    files: {motd: {path: /motd, content: {input: key}}}
