compute:
  - cluster: easley
    jobs:
      - SLURM-77
