"""The compute specification: its families, Lean packages and Slurm. The first user of the kit."""
