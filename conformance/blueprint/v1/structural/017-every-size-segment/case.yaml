specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    general:
      component: ./components/web.yaml
      size: general.economy.nano
    compute:
      component: ./components/web.yaml
      size: compute.standard.small
    memory:
      component: ./components/web.yaml
      size: memory.performance.medium
    storage:
      component: ./components/web.yaml
      size: storage.premium.large
    gpu:
      component: ./components/web.yaml
      size: gpu.economy.nano
    accelerator:
      component: ./components/web.yaml
      size: accelerator.performance.xlarge
