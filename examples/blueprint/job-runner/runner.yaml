specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: Runs the jobs that a queue hands it.
spec:
  type: WORKER
  workload:
    source:
      image: example/job-runner:3.2.0
  contract:
    inputs:
      queueHost:
        description: The host name of the queue.
        schema: {type: string}
        target: {envVar: QUEUE_HOST}
      queuePort:
        description: The port of the queue.
        schema: {type: integer}
        target: {envVar: QUEUE_PORT}
