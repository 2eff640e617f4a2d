"""Answers `slurm_read` and `grid_whoami` from the Slurm commands of the calling user."""
