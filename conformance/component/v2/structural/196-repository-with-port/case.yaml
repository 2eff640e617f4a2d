specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    build: {dockerfile: Dockerfile}
    source: {git: {repositoryURL: "HTTPS://example.org:8443/a%20b.git"}}
