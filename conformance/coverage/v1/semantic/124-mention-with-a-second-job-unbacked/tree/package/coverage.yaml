compute:
  - cluster: easley
    jobs:
      - slurm-77
      - slurm-78
