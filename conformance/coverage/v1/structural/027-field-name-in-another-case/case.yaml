compute:
  - Cluster: easley
    jobs: [slurm-77]
