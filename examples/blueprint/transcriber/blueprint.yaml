# Three wired nodes, one on a GPU with pins. The install form is derived from the components.
specVersion: v1
kind: BLUEPRINT
metadata:
  slug: transcriber
  version: 4
spec:
  components:
    queue:
      component: ./components/queue.yaml
      size: memory.standard.nano
    api:
      component: ./components/api.yaml
      size: general.standard.small
      connections:
        queueUrl:
          fromRole: queue
          fromOutput: url
    worker:
      component: ./components/worker.yaml
      # Well formed. Whether it is on offer is for `validate --catalog` to say.
      size: gpu.performance.large
      advanced:
        cpuArchitecture: [x86_64]
        cpuDedication: dedicated
        acceleratorRuntime: [cuda]
        acceleratorMinVramGb: 24
        storageClass: local-nvme
      connections:
        queueUrl:
          fromRole: queue
          fromOutput: url
        apiUrl:
          fromRole: api
          fromOutput: url
