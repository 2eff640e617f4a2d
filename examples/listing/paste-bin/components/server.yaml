specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: Serves snippets of text.
spec:
  type: SERVICE
  workload:
    source:
      image: example/paste-bin:1.4
    endpoints:
      web:
        targetPort: 8080
        protocol: HTTP
