compute:
  - cluster: easley
    jobs:
      - my-slurm-77
