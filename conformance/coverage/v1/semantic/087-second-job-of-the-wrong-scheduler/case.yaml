compute:
  - cluster: github-actions
    jobs:
      - gha-1-1
      - slurm-1
  - cluster: constructor
    jobs:
      - slurm-2
      - gha-2-1
