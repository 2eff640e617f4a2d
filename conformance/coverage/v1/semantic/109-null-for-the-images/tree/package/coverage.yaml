compute:
  - cluster: kestrel
    jobs:
      - slurm-77
