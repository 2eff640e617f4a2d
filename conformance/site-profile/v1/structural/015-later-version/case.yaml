schema: site-profile/2
name: kestrel
title: Kestrel Cluster
acknowledgement: Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
resources: {}
