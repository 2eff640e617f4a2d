schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: null
mention_pattern: Kestrel
scheduler: slurm
