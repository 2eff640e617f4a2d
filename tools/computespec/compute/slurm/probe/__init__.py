"""A live check of any `slurm_read` server. `run.probe` is the way in."""
