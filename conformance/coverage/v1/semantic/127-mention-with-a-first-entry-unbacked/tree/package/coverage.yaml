compute:
  - cluster: easley
    jobs:
      - slurm-78
  - cluster: easley
    jobs:
      - slurm-77
