specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      a: {schema: {type: string}, sensitive: true}
      b: {schema: {type: string}, sensitive: true}
      c: {schema: {type: string}, sensitive: true}
      d: {schema: {type: string}, sensitive: true}
      e: {schema: {type: string}, sensitive: true}
      f: {schema: {type: string}, sensitive: true}
      g: {schema: {type: string}, sensitive: true}
  workload:
    build: {dockerfile: Dockerfile, secrets: {TOKEN: {input: a}}}
    endpoints:
      web:
        targetPort: 80
        protocol: HTTPS
        tls: {verify: BUNDLE, serverName: app, trustBundle: {input: b}}
    health:
      readiness:
        http:
          endpoint: web
          path: /
          auth: {basic: {username: {input: c}, password: {input: d}}}
      liveness:
        http:
          endpoint: web
          path: /
          auth: {bearer: {token: {input: e}}}
          headers: {accept: {value: a}, x-key: {input: f}}
    files: {motd: {path: /motd, content: {input: g}}}
