compute:
  - cluster: kestrel
    jobs:
      - slurm-77
      - slurm-78
