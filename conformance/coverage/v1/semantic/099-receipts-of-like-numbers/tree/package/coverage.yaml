compute:
  - cluster: easley
    jobs:
      - slurm-7
      - slurm-770
      - slurm-77_1
