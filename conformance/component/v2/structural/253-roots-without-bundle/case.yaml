specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      n0: {targetPort: 80, protocol: HTTPS, tls: {trustBundle: {input: ca}}}
      n1: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE, trustBundle: {input: ca}}}
