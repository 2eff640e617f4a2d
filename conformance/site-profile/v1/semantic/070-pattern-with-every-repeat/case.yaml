schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: aabbbccddf [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: '^a{2}b{1,}c{1,2}?d{2,2}e*?f+?g??h{0} '
scheduler: slurm
