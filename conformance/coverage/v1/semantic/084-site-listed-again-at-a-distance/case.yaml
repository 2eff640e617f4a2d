compute:
  - cluster: constructor
    jobs:
      - slurm-0
  - cluster: a
    jobs:
      - slurm-1
  - cluster: b
    jobs:
      - slurm-2
  - cluster: a
    jobs:
      - slurm-3
  - cluster: a
    jobs:
      - slurm-4
