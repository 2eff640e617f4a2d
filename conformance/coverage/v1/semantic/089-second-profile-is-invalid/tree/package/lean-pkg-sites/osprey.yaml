schema: site-profile/1
name: osprey
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: Run on Kestrel.
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
