schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: X [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: ^(a|[b-c]|\d)
scheduler: slurm
