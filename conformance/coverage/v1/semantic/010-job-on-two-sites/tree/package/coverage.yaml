compute:
  - cluster: easley
    jobs:
      - slurm-77
  - cluster: kestrel
    jobs:
      - slurm-77
