compute:
  - cluster: a
    jobs:
      - slurm-1
  - cluster: b
    jobs:
      - slurm-01
      - slurm-1_1
