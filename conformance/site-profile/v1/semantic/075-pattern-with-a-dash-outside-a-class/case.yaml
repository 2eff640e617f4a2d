schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: c-a1-1 [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: ^c-a\d-1
scheduler: slurm
