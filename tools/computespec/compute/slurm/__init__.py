"""The `slurm_read` reference server and probe. They need the optional extra `slurm`."""
