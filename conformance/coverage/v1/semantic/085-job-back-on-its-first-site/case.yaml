compute:
  - cluster: a
    jobs:
      - slurm-1
  - cluster: b
    jobs:
      - slurm-2
      - slurm-1
  - cluster: a
    jobs:
      - slurm-1
  - cluster: b
    jobs:
      - slurm-1
