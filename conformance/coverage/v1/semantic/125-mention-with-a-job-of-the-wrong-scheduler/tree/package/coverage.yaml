compute:
  - cluster: easley
    jobs:
      - slurm-77
      - gha-1-1
