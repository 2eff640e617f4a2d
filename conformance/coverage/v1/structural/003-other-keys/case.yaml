schema: coverage/9
rows: 7
x: null
compute:
  - cluster: easley
    jobs:
      - slurm-77
