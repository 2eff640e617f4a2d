compute:
  - cluster: easley
    jobs:
      - slurm-77
    x-note: a
