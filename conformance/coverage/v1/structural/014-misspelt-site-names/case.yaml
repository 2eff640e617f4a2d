compute:
  - cluster: Easley
    jobs:
      - slurm-1
  - cluster: easley cluster
    jobs:
      - slurm-2
  - cluster: kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
    jobs:
      - slurm-3
