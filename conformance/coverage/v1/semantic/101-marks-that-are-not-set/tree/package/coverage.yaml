compute:
  - cluster: easley
    jobs:
      - slurm-0
      - slurm-1
      - slurm-2
      - slurm-3
      - slurm-4
      - slurm-5
