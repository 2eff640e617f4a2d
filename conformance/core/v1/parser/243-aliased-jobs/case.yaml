runs: &runs [slurm-77]
compute:
  - cluster: easley
    jobs: *runs
