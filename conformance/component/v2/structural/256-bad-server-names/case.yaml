specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      n0: {targetPort: 80, protocol: HTTPS, tls: {serverName: "10.0.0.1"}}
      n1: {targetPort: 80, protocol: HTTPS, tls: {serverName: App}}
      n2: {targetPort: 80, protocol: HTTPS, tls: {serverName: app.}}
      n3: {targetPort: 80, protocol: HTTPS, tls: {serverName: a-.b}}
      n4:
        targetPort: 80
        protocol: HTTPS
        tls: {serverName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
      n5: {targetPort: 80, protocol: HTTPS, tls: {serverName: "*.example.org"}}
