compute:
  - cluster: kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
    jobs:
      - slurm-1
      - slurm-007
      - slurm-80_2
  - cluster: github-actions
    jobs:
      - gha-5-1
