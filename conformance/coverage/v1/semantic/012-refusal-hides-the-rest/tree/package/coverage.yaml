compute:
  - cluster: easley
    jobs:
      - slurm-77
  - cluster: osprey
    jobs:
      - slurm-78
