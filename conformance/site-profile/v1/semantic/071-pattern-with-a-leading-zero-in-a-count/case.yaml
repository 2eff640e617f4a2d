schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: a{02}b{1,02}c{}d{x [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: a{02}b{1,02}c{}d{x
scheduler: slurm
