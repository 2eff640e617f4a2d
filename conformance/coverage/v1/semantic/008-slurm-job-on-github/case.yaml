compute:
  - cluster: github-actions
    jobs:
      - slurm-77
