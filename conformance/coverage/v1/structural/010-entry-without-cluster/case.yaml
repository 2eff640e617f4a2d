compute:
  - jobs:
      - slurm-77
