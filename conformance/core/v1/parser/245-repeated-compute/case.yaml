compute:
  - cluster: easley
    jobs:
      - slurm-77
compute:
  - cluster: kestrel
    jobs:
      - slurm-77
