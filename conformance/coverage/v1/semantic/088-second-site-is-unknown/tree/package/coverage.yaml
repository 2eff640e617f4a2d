compute:
  - cluster: easley
    jobs:
      - slurm-77
  - cluster: constructor
    jobs:
      - slurm-1
      - gha-1-1
