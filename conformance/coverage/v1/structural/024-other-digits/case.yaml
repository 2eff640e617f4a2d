compute:
  - cluster: easley
    jobs:
      - slurm-٧٧
