schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: ßa [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: ^(ss|ß.)a
scheduler: slurm
