compute:
  - cluster: easley
    jobs:
      - slurm-77
