compute:
  - cluster: easley
    jobs:
      - slurm-77
  - cluster: easley
    jobs:
      - slurm-78
