specVersion: v2
kind: BLUEPRINT
metadata:
  slug: job-runner
  revision: 1
  description: A worker that takes its jobs from a deployment of job-queue.
spec:
  parameters:
    queue:
      from: ${{ exports.jobs-frontend }}
      ui: {label: Job queue}
  nodes:
    runner:
      componentRef: ./runner.yaml
      compute: {profile: compute.standard.medium}
      bindings:
        queueHost: {parameter: queue, property: privateHostname}
        queuePort: {parameter: queue, property: privatePort}
