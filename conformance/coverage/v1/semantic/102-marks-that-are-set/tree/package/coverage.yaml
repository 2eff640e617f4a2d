compute:
  - cluster: easley
    jobs:
      - slurm-0
      - slurm-1
      - slurm-2
