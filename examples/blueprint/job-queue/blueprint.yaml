specVersion: v2
kind: BLUEPRINT
metadata:
  slug: job-queue
  revision: 1
  description: A private job queue that workers in other deployments connect to.
spec:
  nodes:
    queue:
      componentRef: ./queue.yaml
      compute: {profile: memory.standard.small}
  # In a deployment called jobs, the platform names this export jobs-frontend.
  exports:
    frontend: {node: queue, endpoint: grpc}
